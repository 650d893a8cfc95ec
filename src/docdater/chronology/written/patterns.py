"""The pieces that forms of dates are made of.

They expect text as ``spelling`` prepares it: lower case, without accents or articles, and with
no space beside punctuation.
"""

from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.vocabulary import any_of

MINUS = "\N{MINUS SIGN}"
"""Stands for the sign of an ISO year, which is thus told from the dash of a range."""

YEAR = r"(?P<year>0[1-9]\d\d|1\d{3}|20\d\d)"
# Where 0000 stands beside zeros or a modern year, it is a placeholder.
ISO_YEAR = (
    rf"(?P<year>{MINUS}\d{{4}}|\+(?:[01]\d|20)\d\d|(?!0000(?:-00|-\d{{4}}|/0000|/[12]))00\d\d)"
)
SHORT_YEAR = r"(?<!\d)(?P<year>[1-9]\d{0,2}|(?:[01]\d|20)\d\d|[2-9]\d{3}(?=.*bce)|0)"
TAIL = r"(?:(?P<tail_mark>[-/])'?(?P<tail>\d{1,3}))?"

# Catalogues write an unknown day or month as 00, XX or ??.
GAP = r"(?:00?|xx|uu|\?\?|__)"
DAY = rf"(?:{words.DAY}|{GAP})"
MONTH = rf"(?:{words.NUMBERED_MONTH}|{words.ROMAN_MONTH}|{GAP})"
TH = rf"(?:{words.ORDINAL_ENDING}|°|\.)?"
JOIN = rf"(?:[-/,&]| ?(?<![a-z])(?:{words.UNTIL}|{words.AND}) )"
DAYS = rf"{DAY}{TH}\??(?:{JOIN}{DAY}{TH}\??){{0,3}}"

ORDINAL = rf"(?:(?:2[01]|1\d|[1-9]){TH}|{any_of(words.ORDINALS)}(?:[°.]|e|eme)?)"
PART = (
    rf"(?:(?:{ORDINAL}|{words.LAST}) ?{any_of(words.FRACTIONS)}|{any_of(words.THIRDS)})'?"
    rf"(?: {words.YEARS}(?= \D))?"
)
CENTURY = (
    rf"(?P<century>(?!c){words.CENTURY} ?{ORDINAL}|{ORDINAL}[ -]?{words.CENTURY}"
    rf"|{any_of(words.HUNDREDS)})"
)
OTHER_ERA = (
    r"(?<![a-z])(?:a\.?h|a\.?u\.?c|b\.?p|hijr[ai]|hegira|egira|heg|mundi|era|saka|samvat"
    r"|meiji|taisho|showa|islamic|hebrew|jewish|persian|coptic|ethiopian|buddhist|rumi)(?![a-z])"
)
