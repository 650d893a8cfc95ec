"""What cataloguers write beside a date: corrections, bulk dates and places."""

import re
from collections.abc import Iterator

from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.patterns import OTHER_ERA
from docdater.chronology.written.spelling import fold
from docdater.chronology.written.vocabulary import any_of

_BULK = rf"(?<=\S) ?(?:[(\[]{words.BULK}[ :,][^)\]]*[)\]]|[,;]? {words.BULK}[ :,][^;]*)"
_ASIDE = rf" ?[(\[]{words.ASIDE}[)\]]|,? inclusive\b|^{words.ASIDE}:? (?=\d)"
_INFERRED = rf"^(.*\d.*?),? ?[(\[]?\b{words.INFERRED}[)\]]?$"
_CORRECTED = (
    rf"(?P<wrong>.*?\S)(?: ?(?P<open>[(\[])|, ?| ){words.CORRECTION}(?:(?<=[.=])|[ :]):? ?"
    r"(?P<right>[^()\[\]]+)(?(open)[)\]]|(?=\]?$))(?P<rest>.*)"
)
_BARE_CORRECTION = r"(?<=\d{4} )\[(\d{4}\??)\]$"
_BOUND = rf"\W*(?:{words.BEFORE}|{words.AFTER}) "
_TOKEN = r"\d+|[a-z]+"

_NAME = r"(?:['’]s[ -])?[^\W\d_](?:[^\W\d_]|[.'’/-]){0,30}"
_PLACES = [rf"(?P<place>{_NAME}(?:,? {_NAME}){{{more}}})" for more in range(5)]
_BEFORE_DATE = r"^\[?(?:[AÀ] )?{}\??\]?[,:] ?(?=.)"
_AFTER_DATE = r"(?<=\S)(?:, ?| ?\(|(?<=\d)\. )\[?{}\??\]?\)?$"
_BEFORE_DAY = r"^\[?(?:[AÀ] )?{}\]? (?=\[?(?:[a-zà-ÿ]+ )?\d)"
_DATE_WORD = (
    rf"(?<![a-z-])(?:{words.BEFORE}|{words.AFTER}|{words.ABOUT}|{words.BETWEEN}|{words.UNTIL}"
    rf"|{words.AND}|{words.NOT}|{words.MONTH}|{words.SEASON}|{words.CENTURY}|{words.BCE}|{words.CE}"
    rf"|{words.UNDATED}|{any_of(words.THIRDS)}|{words.FEAST}"
    rf"|{any_of(words.ORDINALS)})(?![a-z])"
)


def without_remarks(folded: str) -> str:
    """A correction takes the place of what it corrects, in brackets, since it is an editor's."""
    text = re.sub(_BULK, "", re.sub(_ASIDE, "", folded))
    text = re.sub(_INFERRED, r"[\1]", text)
    text = re.sub(_BARE_CORRECTION, r"[= \1]", text)
    corrected = re.fullmatch(_CORRECTED, text)
    if corrected is None:
        return text
    wrong, right, rest = corrected.group("wrong", "right", "rest")
    if re.match(_BOUND, wrong) and re.match(_BOUND, right):
        return f"{wrong}, {right}{rest}"
    years = list(re.finditer(r"\d{4}", wrong))
    if re.fullmatch(r"\d{4}\??", right) and years:
        return f"{wrong[: years[-1].start()]}[{right}]{wrong[years[-1].end() :]}{rest}"
    if given := len(re.findall(r"\d{4}", right)):
        return f"[{right}]{rest}" if len(years) in (1, given) else text
    tokens, count = list(re.finditer(_TOKEN, wrong)), len(re.findall(_TOKEN, right))
    if years or not 0 < count <= len(tokens):
        return text
    return f"{wrong[: tokens[-count].start()]}[{right}]{rest}"


def without_place(written: str) -> Iterator[tuple[str, str]]:
    """Each name that may be a place before or after the date, with the date that remains."""
    written = " ".join(written.split())
    layouts = [_BEFORE_DATE, _AFTER_DATE]
    # An unknown word may mean "before", unless it stands beside a month in a known language.
    if re.search(rf"\d.*(?<![a-z]){words.MONTH}(?![a-z])", fold(written)):
        layouts.append(_BEFORE_DAY)
    found = (re.search(layout.format(place), written) for layout in layouts for place in _PLACES)
    for match in filter(None, found):
        if _is_name(match["place"]):
            brackets = "".join(re.findall(r"[\[\]]", match[0])).replace("[]", "")
            yield match["place"], written[: match.start()] + brackets + written[match.end() :]


def _is_name(place: str) -> bool:
    """Short capitals may name an era, as AH does. Initials, as in Frankfurt a. M., say nothing."""
    place = re.sub("^['’]s.", "", place)
    spelled_out = re.sub(r"\b\w\.|(?<= )DC$", "", place)
    return (
        place[0].isupper()
        and place.split()[-1][0].isupper()
        and any(map(str.islower, spelled_out))
        and len(spelled_out) > 2
        and not re.search(_DATE_WORD, fold(spelled_out))
        and not re.search(OTHER_ERA, fold(place))
    )
