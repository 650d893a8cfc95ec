"""The words and placeholders that say that there is no date."""

import re

from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.brackets import year_is_bracketed
from docdater.chronology.written.patterns import TH
from docdater.chronology.written.spelling import fold

_NONE = r"(?:0000|9999|xxxx|uuuu|yyyy|\?{4})"
_TWO = r"(?:\d\d?|xx|uu|mm|dd|\?\?)"
_GAP = r"(?:00?|xx|uu|mm|dd|\?\?)"
# 0000 is a year to ISO 8601, so only gaps beside it make it a placeholder.
_BLANK = (
    rf"(?:(?:{_TWO}[-/.]){{0,2}}{_NONE}(?:[-/.]{_GAP}){{0,2}}|(?!0000){_NONE}(?:-{_TWO}){{1,2}}"
    r"|0{6,8}|9{8}|99991231)"
)
# The last three are what Java, PHP and .NET make of a date that is all zeros.
_PLACEHOLDER = re.compile(
    rf"[-?/._ ]*|{_BLANK}(?:[-/]{_BLANK}|--?)?"
    r"|0002-11-30|(?:0002-11-30|-0001-11-30|0001-01-01)[t ]00:00[:.0]*(?:z| utc|[+-]\d\d:?\d\d)?"
)
_LEADING = (
    rf"^(?:{words.NO_PLACE},? ?)?"
    rf"(?:({words.UNDATED})(?:$|(?:(?<=\.)|[ ,;]),?(?:(?:{words.CORRECTION}|{words.AND}) )?)"
    r"|(?<=[., ]))"
)
_TRAILING = rf"(?:[,;]|[, ]{words.AND} |[ .]){words.UNDATED}$"
_SAYS_UNDATED = rf"(?!(?:nan|nat|null|none|n/?a)$)(?:(?!.*\d{{4}}).*\W)?{words.UNDATED}\W*"
_DAY_AND_MONTH = (
    rf"(?:{words.DAY}{TH} ?)?{words.MONTH}\.?(?: ?{words.DAY}{TH})?"
    rf"|{words.DAY}[./](?:{words.NUMBERED_MONTH}|{words.ROMAN_MONTH})\.?"
)


def is_placeholder(text: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(text))


def marks_a_conjecture(wording: str) -> bool:
    """A year beside "n.d." is the cataloguer's, and so is one that the wording brackets."""
    return year_is_bracketed(wording) or says_undated(wording)


def says_undated(wording: str) -> bool:
    return bool(re.fullmatch(_SAYS_UNDATED, fold(wording)))


def lacks_only_its_year(text: str) -> bool:
    return bool(re.fullmatch(_DAY_AND_MONTH, text))


def without_undated(text: str) -> tuple[str, bool]:
    """What remains to be read, and whether the item bears no date, as in ``s.d. [1923]``."""
    leading = re.match(_LEADING, text)
    rest = re.sub(_TRAILING, "", text[leading.end() :] if leading else text)
    if rest != text and lacks_only_its_year(rest):
        return "", True
    return rest, bool(leading and leading[1])
