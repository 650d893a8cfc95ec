"""Sizes past which input is refused, set well above any real document."""

from zipfile import ZipFile

from docdater.errors import InputError

MB = 1_000_000
DOCUMENT = 20 * MB
"""A text, or a file that holds only text and markup."""
ILLUSTRATED_DOCUMENT = 200 * MB
"""A PDF, DOCX, ODT or RTF file, most of which may be images."""
UNPACKED = 4000 * MB
"""All that a zip or a workbook unpacks to."""
CATALOGUE = 200 * MB
"""A catalogue in XML, which is held in memory."""
NESTING = 256
"""Levels of XML, HTML or JSON. The number is libxml2's."""


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InputError(
            f"{what} is {size / MB:,.1f} MB, past the limit of {limit / MB:,g} MB; split it"
        )


def too_deep(levels: int) -> str:
    return f"it is nested more than {levels} levels deep, past the limit; flatten it"


def past_markup_limit(message: str) -> str:
    """Our words for what libxml2 says when it stops at one of its own limits."""
    if "depth" in message:
        return too_deep(NESTING)
    return "it has more than 10 MB between two tags, past the limit; divide it into paragraphs"


def check_unpacked(archive: ZipFile, limit: int) -> None:
    # zipfile never yields more than a member declares, so the declared sizes can be trusted.
    check_size(sum(member.file_size for member in archive.infolist()), limit, "unpacked, it")
