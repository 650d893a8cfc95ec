"""Failures that a user can mend. Each message names the cause and the remedy."""

import errno

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
"""The codes of a write that fails for lack of space."""


class DocdaterError(Exception):
    """Base class; the command line prints these without a traceback."""


class InputError(DocdaterError, ValueError):
    """A file, row or value cannot be used as it is."""


class TooLittleError(InputError):
    """The dated documents are too few, or too alike in their dates, to learn a wording from."""


class DateError(InputError):
    """A written date cannot be read."""


class SettingsError(DocdaterError, ValueError):
    """A parameter or option is unknown or out of range."""


class DownloadError(DocdaterError):
    """A corpus or a pretrained part cannot be fetched or opened."""


class StaleError(DocdaterError):
    """Two saved artefacts were not made from the same inputs."""


class FormatError(DocdaterError):
    """A saved model or dataset is damaged, or of a newer format."""


class ClusterError(DocdaterError):
    """A Dask cluster cannot be reached, or cannot do a job."""
