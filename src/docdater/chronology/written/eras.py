"""Years before 1000, and the words for the two eras."""

import re

from docdater.chronology.written import vocabulary as words
from docdater.chronology.written.patterns import PART
from docdater.chronology.written.spelling import name_first_century, tighten

_ERA = rf"(?<![a-z])(?:({words.BCE})|{words.CE})(?:\.|(?![a-z]))"
_ERA_WORD = r"\bb?ce\b"
_THOUSANDS = r"(?<!\d)(?<!\d[.,/ ])([1-9]|10)[,.](\d{3})(?!\d)"
_SHORTENED_END = r"(?<![\d./-])(\d{2,4})([-/])(\d{1,3})(?= b?ce\b|$|[?,;])"


def early_spelling(text: str) -> str:
    """Each era as ``bce`` or ``ce`` right after its date, and both ends of a range in full."""
    text = tighten(re.sub(_ERA, lambda era: " bce " if era[1] else " ce ", text))
    if not re.search(rf"(?<![a-z]){words.MONTH}(?![a-z])", text):
        text = re.sub(_THOUSANDS, r"\1\2", text)
    is_bce = "bce" in text
    text = re.sub(_SHORTENED_END, lambda years: _in_full(years, is_bce), text)
    text = re.sub(r"\b(b?ce) (\d+(?:'?s)?)\b", r"\2 \1", text)
    text = re.sub(r" ?([?~]) (b?ce)\b", r" \2\1", text)
    text = re.sub(rf" ?\b(b?ce)[ ,]({PART}|in|med|ex)\.?(?=$|[-/,;])", r",\2 \1", text)
    # The space keeps "century." apart from its era, as the search for shared centuries needs.
    text = name_first_century(re.sub(rf"\.(?={_ERA_WORD})", ". ", text))
    return tighten(text)


def has_era(early: str) -> bool:
    return bool(re.search(_ERA_WORD, early))


def without_ce(early: str) -> str:
    return tighten(re.sub(r"\bce\b", "", early))


def is_plainly_early(text: str) -> bool:
    """``ca. 850`` and ``950-1050`` are. A lone ``887``, or ``4 Nov 887``, may be short for 1887."""
    if re.search(rf"(?<![a-z]){words.CENTURY}(?![a-z])", text) and not re.search(r"\d\d", text):
        return True
    numbers = re.findall(r"\d+", text)
    return (
        bool(numbers)
        and all(re.fullmatch(r"[1-9]\d\d|10\d\d", number) for number in numbers)
        and not re.fullmatch(r"\d+\W*", text)
        and not any(word in words.MONTHS for word in re.findall("[a-z]+", text))
    )


def _in_full(match: re.Match[str], is_bce: bool) -> str:
    """``101-5`` ends in 105, and ``44/3 bce`` in 43; but ``44-3 bce`` ends in 3."""
    first, mark, tail = match.groups()
    if len(tail) >= len(first):
        return match[0]
    if not is_bce:
        return f"{first}{mark}{first[: -len(tail)]}{tail}"
    following = str(int(first) - 1)
    return f"{first}/{following}" if mark == "/" and following.endswith(tail) else match[0]
