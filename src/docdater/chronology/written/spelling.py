"""One spelling for what people type in many."""

import re
import unicodedata
from itertools import pairwise

from docdater.chronology.days import Calendar
from docdater.chronology.naming import MONTHS, WEEKDAYS
from docdater.chronology.reckonings import LAST_DUAL_YEAR, counted_month
from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.patterns import MINUS, ORDINAL, PART

_DASHES_AND_QUOTES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("’‘`´", "'"))
_PLAIN = re.compile(r"[0-9]+(?:[-/.][0-9]+)*")
_WEEKDAY = rf"\b({words.WEEKDAY})(?![a-z])[.,]*"
_ARTICLE = rf"\b{words.ARTICLE} (?!poi)|\b{words.ELIDED_ARTICLE}'(?=[a-z\d])(?![1-9]00)"
_COUNTED_MONTH = rf"\b([789]|10|viii?|i?x)\.?{words.COUNTED_MONTH_ENDING}\b"
_STYLE = rf"(?<![a-z]),?(?:({words.JULIAN})|{words.GREGORIAN})(?:\.|(?![a-z]))"
_CENTURY_JOIN = rf"(?:[-/]| ?(?<![a-z])(?:{words.UNTIL}|{words.AND}) )(?:{PART}[ -]?)?"
_ROMAN = rf"{words.any_of(words.ROMAN)}\b"
_NUMBERED = rf"{words.any_of(words.ROMAN)}[1-4]?\b"

_ROMAN_DAY = rf"\b(x{{0,3}}(?:ix|iv|v?i{{0,3}}j?))\b(?<=[ivxj])(?=\.? {words.MONTH}\b)"
_FEAST = (
    rf"\b(?:(?P<weekday>{words.WEEKDAY}),? (?:(?P<after>{words.AFTER})|{words.BEFORE}) "
    rf"|(?P<eve>{words.EVE_OF}) )?(?P<feast>{words.FEAST})(?![a-z])"
)
# A bound includes its day in any case.
_ON_OR = (
    rf"\b(?:{words.ARTICLE} {words.OR} |{words.SOON} )"
    rf"(?=(?:{words.SOON} )?(?:{words.ABOUT}|{words.BEFORE}|{words.AFTER})(?![a-z]))"
)
_OR_ON = rf"^((?:{words.BEFORE}|{words.AFTER})) {words.OR} {words.ARTICLE}\b"
_ABOUT_A_YEAR = rf"(\d{{1,2}}\W+{words.MONTH}\W+){words.ABOUT} ?(\d{{4}})$"
_TENS_AND_UNITS = r"(?:xc|xl|l?x{0,4})(?:ix|iv|v?i{0,4}j?)"
_ROMAN_YEAR = (
    rf"\bm(?:(?:m(?=[ivx])|cm|cd|dc{{0,4}}|c{{1,4}}){_TENS_AND_UNITS}"
    rf"|[. ]+(?:cm|cd|dc{{1,4}}|c{{2,4}}|d(?=[. ]+[lxvi]))(?:[. ]*(?=[lxvi]){_TENS_AND_UNITS})?)\b"
)
_NUMERALS = {"m": 1000, "d": 500, "c": 100, "l": 50, "x": 10, "v": 5, "i": 1, "j": 1}

_TOLERANCE = r"^(\d{4}) ?(?:±|\+/?-) ?([1-9]\d{0,2})$"
_PART_IN_FIGURES = (
    rf"(\b(?!c){words.CENTURY} ?{words.any_of(words.ROMAN)})"
    r"(?: ?([1-4])[/⁄]([2-4])|([12]))(?![\w/])"
)
_THIRD = words.any_of(words.THIRDS)
# "mid to late 1890s" says once what both ends share.
_TWO_THIRDS = rf"^({_THIRD})(?:[- ]{words.UNTIL} |[-/])({_THIRD})[ -]([^-/,;]+)$"
_FRACTIONS = {"2": "half", "3": "third", "4": "quarter"}

_OPEN_OR_SIGNED = r"\D*-(?:1[5-9]|20)\d\d[\]).]*"
"""``-1887`` is far likelier to be a range without a start than a year BCE."""


def fold(written: str) -> str:
    """Lower case, without accents, with one kind of dash, apostrophe and space."""
    if not written.isascii():
        written = unicodedata.normalize("NFKD", written.translate(_DASHES_AND_QUOTES)).casefold()
        written = "".join(c for c in written if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(written.lower().replace("`", "'").split())


def prepare(folded: str) -> str:
    """The text as the forms expect it, without the words that cannot move a date."""
    if _PLAIN.fullmatch(folded) and not re.search(r"\d{4}/\d{4}$", folded):
        return folded
    text = re.sub(r"[()]", " ", re.sub(r"[\[\]{}]", "", _signs(folded)))
    text = re.sub(_ON_OR, "", _with_feast_words(" ".join(text.split())))
    text = re.sub(_OR_ON, r"\1", text)
    text = re.sub(_ABOUT_A_YEAR, r"\1\2?", text)
    text = _spell_out_century(re.sub(_ROMAN_YEAR, _in_figures, text))
    text = re.sub(_ARTICLE, "", re.sub(_WEEKDAY, " ", text))
    text = re.sub(r"\bdell(?=')", "", re.sub(f"^ ?{_ROMAN_DAY}", _in_figures, text))
    text = re.sub(_COUNTED_MONTH, _counted_month, text)
    text = re.sub(r"(?<=\d{4})(?:--| ?[x×] ?(?=\d{4}))(?=\d)", "-", tighten(text))
    text = re.sub(rf"(\d{{4}},{words.MONTH}),(?={words.DAY}(?![\d ]))", r"\1 ", text)
    text = re.sub(_PART_IN_FIGURES, _part_in_words, re.sub(_TOLERANCE, _as_range, text))
    # German puts the doubt after an ordinal's point: "5.? 5. 1891".
    text = re.sub(r"(?<![\d?])(\d\d?)\.\?(?!\?)\.? ?(?=[\da-z-])", r"\1?.", text)
    text = re.sub(r"\?\.(?=[a-z])(?![ivx]+\b)", "? ", text)
    text = re.sub(rf"(?:-| ?(?<![a-z]){words.UNTIL} ){words.PRESENT}$", " onwards", text)
    text = re.sub(_TWO_THIRDS, r"\1 \3-\2 \3", text)
    return _name_both_centuries(_shorten_second_year(_styles(text)))


def without_last_style(folded: str) -> tuple[str, Calendar | None]:
    """A calendar that is named last holds for all of a date in EDTF, and after a mark of doubt."""
    style = re.search(rf" {_STYLE}$", folded)
    if not (style and re.search(r"[?~%\]]$|\.\.$|^[^a-z]*[?~%][^a-z]*$", folded[: style.start()])):
        return folded, None
    return folded[: style.start()], "julian" if style[1] else "gregorian"


def weekdays_in(folded: str) -> list[int]:
    """Monday is 0. That in the name of a feast is none."""
    named = re.findall(_WEEKDAY, folded) and re.findall(_WEEKDAY, _with_feast_words(folded))
    return [words.WEEKDAYS[word] for word in named]


def _with_feast_words(text: str) -> str:
    """One word for a feast, and for a day that is counted from it: ``feasteasteraftermonday``."""

    def word(name: re.Match[str]) -> str:
        feast = words.FEAST_WORDS[words.FEASTS[words.phrase_of(name["feast"])]]
        if name["weekday"]:
            weekday = WEEKDAYS[words.WEEKDAYS[name["weekday"]]].lower()
            return f"{feast}{'after' if name['after'] else 'before'}{weekday}"
        return feast + "beforeday" * bool(name["eve"])

    return re.sub(_FEAST, word, text)


def _counted_month(counted: re.Match[str]) -> str:
    return MONTHS[counted_month(words.ROMAN.get(counted[1]) or int(counted[1])) - 1].lower()


def tighten(text: str) -> str:
    return re.sub(r" ?([-/.,;&|]) ?", r"\1", " ".join(text.split()))


def _in_figures(roman: re.Match[str]) -> str:
    values = [_NUMERALS[letter] for letter in roman[0] if letter in _NUMERALS]
    return str(sum(-a if a < b else a for a, b in pairwise([*values, 0])))


def _as_range(tolerance: re.Match[str]) -> str:
    year, years = int(tolerance[1]), int(tolerance[2])
    return f"{year - years:04}-{year + years:04}"


def _part_in_words(century: re.Match[str]) -> str:
    """In catalogues of manuscripts, ``s. XV 2/4`` is the second quarter and ``s. XV²`` a half."""
    return f"{century[1]},{century[2] or century[4]} {_FRACTIONS[century[3] or '2']}"


def _spell_out_century(text: str) -> str:
    """Beside a year, ``s. v.`` is the old style, and ``20s`` is always a decade."""
    if re.search(r"\d{4}", text):
        return text
    text = re.sub(rf"(?<![\w.']){words.SHORT_CENTURY}(?:\. ?| )(?={_NUMBERED})", "sec.", text)
    text = re.sub(rf"(?<=[\divx])(e|eme|er) {words.SHORT_CENTURY}\b", r"\1 sec", text)
    # French leaves the word out altogether: "fin XVIIIe".
    if re.search(rf"(?<![a-z]){words.CENTURY}(?![a-z])|\d", text):
        return text
    return re.sub(r"\b(x[ivx]*(?:e|eme))\b", r"\1 sec", text)


def _signs(text: str) -> str:
    """Tell minus signs from dashes. BCE comes first, so only a signed first number has others."""
    first = re.match(r"(?:\D*(?:[ \[{/]|\.\.))?[-+](\d[\dx]*)", text)
    if first is None or re.fullmatch(_OPEN_OR_SIGNED, text):
        return text
    sign = r"(?:^|(?<=[ /,\[{.-]))-"
    if len(first[1]) == 4:
        return re.sub(rf"{sign}(?=\d[\dx]{{3}})", MINUS, text)
    text = re.sub(r"(?<=\d)[.,]00?$", "", text)
    if not re.fullmatch(r"\D*-[1-9]\d{0,2}(?![a-z°]|\.[ a-z])(?:\D+[1-9]\d{0,2})?\D*", text):
        return text
    return re.sub(rf"({sign})?(\d+)", lambda n: f"{n[2]} {'bce' if n[1] else 'ce'}", text)


def _styles(text: str) -> str:
    """Name a calendar by one word, after the year."""
    marked = re.sub(_STYLE, lambda style: " julian " if style[1] else " gregorian ", text)
    if marked == text:
        return text
    inside = r"(?<!\d{4})(?<!/\d)(?<!/\d\d) ?(julian|gregorian)[ ,](\d{4}(?:/\d+)?)"
    return tighten(re.sub(inside, r" \2 \1", re.sub(r",(?=julian|greg)", " ", tighten(marked))))


def _shorten_second_year(text: str) -> str:
    """``3 feb 1720/1721`` and ``winter 1904-1905`` are one date each, not a range of two."""

    def shorten(match: re.Match[str]) -> str:
        before, first, mark, second = match.groups()
        names = re.findall("[a-z]+", before)
        is_winter = bool(names and re.fullmatch(words.WINTER, names[-1]))
        may_be_dual = mark == "/" and int(second) <= LAST_DUAL_YEAR
        is_early = re.search(r"\.0?[123]\.$", before) or (
            names and words.MONTHS.get(names[-1], 12) <= 3
        )
        if int(second) == int(first) + 1 and (is_winter or (may_be_dual and is_early)):
            return f"{before}{first}{mark}{second[2:]}"
        return match[0]

    return re.sub(r"^((?:(?!\d{4}).)+)(\d{4})([-/])(\d{4})(?=$| julian)", shorten, text)


def _name_both_centuries(text: str) -> str:
    """``secc. XIX-XX``, ``19th-20th century`` and ``1920s-30s`` say once what both ends share."""
    text = re.sub(r"\b(\d\d)(\d0(?:'?s|er)[-/])'?(?=\d0(?:'?s|er))", r"\1\2\1", text)
    text = re.sub(
        rf"(\b(?!c){words.CENTURY} ?{_ROMAN}{_CENTURY_JOIN})(?={_ROMAN}(?! ?(?:sec|meta|mitad)))",
        r"\1sec.",
        text,
    )
    return name_first_century(text, r"1\d|20|x|\w+teenth")


def name_first_century(text: str, starting: str = "") -> str:
    """``starting`` limits it to some ordinals, where a low one is likelier to be a day."""
    return re.sub(
        rf"(?<![\w.])(?={starting})({ORDINAL})"
        rf"(?={_CENTURY_JOIN}{ORDINAL} ?{words.CENTURY}(?!\w))",
        r"\1 sec.",
        text,
    )
