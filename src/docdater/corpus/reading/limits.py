"""Sizes past which input is refused, set well above any real document."""

from zipfile import ZipFile

from docdater.errors import InputError

MB = 1_000_000
DOCUMENT = 20 * MB
"""A text, or a file that holds only text and markup."""
ILLUSTRATED_DOCUMENT = 200 * MB
"""A PDF or DOCX file, most of which may be images."""
UNPACKED = 4000 * MB
"""All that a zip or a workbook unpacks to."""


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InputError(
            f"{what} is {size / MB:,.1f} MB, past the limit of {limit / MB:,g} MB; split it"
        )


def check_unpacked(archive: ZipFile, limit: int) -> None:
    # zipfile never yields more than a member declares, so the declared sizes can be trusted.
    check_size(sum(member.file_size for member in archive.infolist()), limit, "unpacked, it")
