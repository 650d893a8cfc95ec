"""Years as historians number them: negative is BCE, and 1 BCE is followed by 1 CE.

Arithmetic needs a year 0, so it goes through the astronomers' numbering, which is also that of
ISO 8601 and EDTF. Both conversions take a number or an array.
"""

import re
from typing import Any, TypeVar

from docdater.errors import DateError

Years = TypeVar("Years", bound=Any)

# The apostrophe is a spreadsheet's mark for text. Three zeros after a point would be thousands.
_NUMBER = r"([-−–+]?[0-9]{1,4})"
_YEAR = re.compile(rf"(?:'(?=-))?{_NUMBER}(?:[.,]00?)?")
_SPAN = re.compile(rf"(?:'(?=-))?{_NUMBER}\s*(?:[-–—/,:]|\.\.)\s*{_NUMBER}")


def to_astronomical(year: Years) -> Years:
    """44 BCE is -44 to historians and -43 to astronomers."""
    return year + (year < 0)


def to_historical(year: Years) -> Years:
    return year - (year <= 0)


def shift_year(year: int, by: int) -> int:
    return to_historical(to_astronomical(year) + by)


def iso_year(year: int) -> str:
    """As ISO 8601 and EDTF write it: 44 BCE is ``-0043``."""
    counted = to_astronomical(year)
    return f"{counted:05}" if counted < 0 else f"{counted:04}"


def year_name(year: int) -> str:
    """For a sentence or an axis, where a minus sign would be taken for a dash."""
    return f"{-year} BCE" if year < 0 else str(year)


def span_name(first: int, last: int) -> str:
    """``1901-1954``, ``100-44 BCE`` or ``44 BCE-14 CE``."""
    if first == last:
        return year_name(first)
    if last < 0:
        return f"{-first}-{-last} BCE"
    return f"{year_name(first)}-{last} CE" if first < 0 else f"{first}-{last}"


def read_year(text: str) -> int | None:
    """The year in a cell or flag that holds only a number, such as ``7``, ``-44`` or ``-44.0``."""
    match = _YEAR.fullmatch(text.strip())
    return _numbered(match[1]) if match else None


def read_span(text: str) -> tuple[int, int] | None:
    """The years of a span such as ``1901-1905``, ``-50--46``, ``-3-2`` or ``-250..675``."""
    match = _SPAN.fullmatch(text.strip())
    return (_numbered(match[1]), _numbered(match[2])) if match else None


def _numbered(digits: str) -> int:
    year = int(re.sub("[−–]", "-", digits))
    if year == 0:
        raise DateError("there is no year 0; write -1 for 1 BCE, or 1 for 1 CE")
    return year
