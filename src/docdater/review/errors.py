"""Failures of review that a caller treats apart from bad input."""

from docdater.errors import DocdaterError


class ConflictError(DocdaterError):
    """The project has changed since the caller looked at it."""


class MissingError(DocdaterError):
    """The project has no such document or file."""


class LimitError(DocdaterError):
    """An upload is past a stated limit."""
