"""The label by which an edition shows a date, such as ``23 Nov [1859]``, and making a new one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from typing import NamedTuple

from docdater.chronology import lexicon
from docdater.chronology.datelines import read_clue
from docdater.chronology.datelines.grammar import dates_in
from docdater.chronology.datelines.partial_date import is_full, years_off
from docdater.chronology.datelines.tokens import Token, read_line, without_supplied
from docdater.chronology.datelines.words import Kind
from docdater.chronology.days import Calendar, Day, month_length
from docdater.chronology.written import Conventions, read_date
from docdater.chronology.written.doubt import Alternative, End, doubts_in
from docdater.chronology.written.vocabulary import ROMAN
from docdater.chronology.years import year_name
from docdater.corpus.writing.decisions import Decided
from docdater.errors import DateError

_FIELDS = ("year", "month", "day")
_NUMBERS = "abcyhYo"
_BC_OR_AD = re.compile(r"\b(?:BC|AD)\b")
_LONGEST_LABEL = 60
_NEVER_SHORTENED = 4
"""The letters of June."""


class Pattern(NamedTuple):
    """How a label gives a day."""

    order: tuple[str, ...] = ("day", "month", "year")
    between: tuple[str, ...] = (" ", " ")
    months: str = "named"
    """Or ``roman``, or ``numbered``."""


class _Sample(NamedTuple):
    pattern: Pattern
    month: int
    month_name: str
    has_zeros: bool


def is_current(label: str, decided: Decided, doubts: str | None = None) -> bool:
    """Whether it gives the decided date, and with just those ``doubts`` if they are given."""
    with suppress(DateError):
        reading = read_date(label, Conventions(calendar=decided.calendar))
        return reading.as_stated.same_days(decided.outer) and doubts in (
            None,
            doubts_in(reading.stated),
        )
    return False


def date_ending(title: str, old: str) -> str:
    """The date with which a title ends, if it is of the years of the label ``old``."""
    years = set(re.findall(r"\d{4}", old))
    for word in re.finditer(r"(?<!\S)\S", title[-_LONGEST_LABEL:]):
        ending = word.string[word.start() :]
        with suppress(DateError):
            reading = read_date(ending, Conventions())
            is_a_date = not (reading.interval.in_whole_years or dict(reading.shows).get("place"))
            if (
                is_a_date
                and not years.isdisjoint(re.findall(r"\d{4}", ending))
                and re.match(r"[\[\d]|\w+\.? [\[\d]", ending)
            ):
                return ending
    return ""


def is_outdated(label: str, decided: Decided) -> bool:
    """One that gives only a part of the decided date, as ``18 Nov`` may, is not."""
    with suppress(DateError):
        read_date(label, Conventions(calendar=decided.calendar))
        return not is_current(label, decided)
    if (date := read_clue(re.sub(r"[\[\]]", "", label))) is None:
        return False
    days = [day for span in decided.date.spans for day in span if day]
    fitting = (
        month in (None, day.month) and number in (None, day.day)
        for month, number in date.month_days or [(None, None)]
        for day in days
    )
    return years_off(date, decided.outer) > 0 or not any(fitting)


class Manner:
    """How an edition words its labels, as some of them show. Without any: ``[3 May 1850]``."""

    def __init__(self, labels: Iterable[str] = ()) -> None:
        every = list(labels)
        self._samples = list(filter(None, map(_sample, every)))
        self._is_christian = any(map(_BC_OR_AD.search, every))
        self._has_brackets = not every or any("[" in label for label in every)

    def label(self, decided: Decided, old: str = "") -> str:
        """What the ``old`` label had outside brackets stays outside, where it still holds."""
        own = _sample(old)
        writer = _Writer(own, self._samples, decided.calendar)
        alternatives = decided.stated or tuple(map(_as_stated, decided.date.spans))
        if pieces := writer.one_day(alternatives):
            borne = _borne(old, pieces)
        else:
            pieces, borne = [_Piece("", 0, writer.anything(alternatives), "")], set()
        brackets = self._has_brackets or "[" in old
        runs = groupby(pieces, lambda piece: brackets and piece.field not in borne)
        label = "".join(_joined(list(run), is_supplied) for is_supplied, run in runs).strip(" ,")
        is_christian = self._is_christian or _BC_OR_AD.search(old)
        return label.replace(" BCE", " BC").replace(" CE", " AD") if is_christian else label


class _Piece(NamedTuple):
    field: str
    value: int
    text: str
    after: str


class _Writer:
    def __init__(self, own: _Sample | None, samples: Sequence[_Sample], calendar: Calendar) -> None:
        patterns = Counter(one.pattern for one in samples)
        self._pattern = (
            own.pattern if own else max(patterns, key=patterns.__getitem__, default=Pattern())
        )
        self._own, self._calendar = own, calendar
        self._samples = [
            one for one in (own, *samples) if one and one.pattern.months == self._pattern.months
        ]
        self._language: lexicon.Language = max(lexicon.languages().values(), key=self._fit)

    def one_day(self, alternatives: Sequence[Alternative]) -> list[_Piece]:
        """The pieces of a day, a month or a year, which may lie in one of several years."""
        values = [self._single(one) for one in alternatives]
        doubts = {end.doubt for one in alternatives for end in one}
        if not all(values) or len({one[1:] for one in values}) > 1 or doubts - {"", "?"}:
            return []
        years = [
            _year(one[0]) + start.doubt
            for one, (start, _) in zip(values, alternatives, strict=True)
        ]
        is_plain = len(values) == 1 and doubts == {""}
        return [
            piece._replace(text=self._either(years), value=piece.value * is_plain)
            if piece.field == "year"
            else piece
            for piece in self._pieces(values[0])
        ]

    def anything(self, alternatives: Sequence[Alternative]) -> str:
        return self._either([self._alternative(one) for one in alternatives])

    def _alternative(self, alternative: Alternative) -> str:
        start, end = alternative
        if values := self._single(alternative):
            return self._doubted(values, start.doubt)
        size = self._size(start.day, end.day)
        first, last = (
            self._doubted(one.day[:size], one.doubt) if one.day else "" for one in alternative
        )
        if first and last:
            return f"{first}{' – ' if size > 1 or ' ' in first else '–'}{last}"
        return self._words("after").format(first) if first else self._words("before").format(last)

    def _doubted(self, values: tuple[int, ...], doubt: str) -> str:
        text = _joined(self._pieces(values), False) + "?" * (doubt in ("?", "%"))
        return self._words("about").format(text) if doubt in ("~", "%") else text

    def _single(self, alternative: Alternative) -> tuple[int, ...]:
        """Its year, and perhaps its month and its day, if it is one of these."""
        first, last = (end.day for end in alternative)
        size = self._size(first, last)
        is_one = first and last and first[:size] == last[:size]
        return (
            first[:size]
            if first and is_one and alternative[0].doubt == alternative[1].doubt
            else ()
        )

    def _size(self, first: Day | None, last: Day | None) -> int:
        """How many of year, month and day its ends need."""
        if (first and first.day > 1) or (
            last and last.day < month_length(*last[:2], self._calendar)
        ):
            return 3
        return 2 if (first and first.month > 1) or (last and last.month < 12) else 1

    def _pieces(self, values: tuple[int, ...]) -> list[_Piece]:
        given = dict(zip(_FIELDS, values, strict=False))
        pieces = []
        for field, after in zip(self._pattern.order, [*self._pattern.between, ""], strict=True):
            if field in given:
                text = _year(given[field]) if field == "year" else self._text(field, given[field])
                # The point of an ordinal belongs within its brackets.
                point = "." * after.startswith(".")
                pieces.append(_Piece(field, given[field], text + point, after.removeprefix(point)))
        return [*pieces[:-1], pieces[-1]._replace(after="")]

    def _text(self, field: str, value: int) -> str:
        if field == "day" or self._pattern.months == "numbered":
            is_iso = self._pattern.between == ("-", "-") and self._pattern.order[0] == "year"
            return (
                f"{value:02}"
                if is_iso or any(one.has_zeros for one in self._samples)
                else str(value)
            )
        return (
            list(ROMAN)[value - 1].upper()
            if self._pattern.months == "roman"
            else self._month(value)
        )

    def _month(self, month: int) -> str:
        name, *others = lexicon.entries_in(self._language["months"][month - 1])
        telling = [one for one in self._samples if len(self._name_of(one)) > _NEVER_SHORTENED]
        telling = [self._own] if self._own and self._own in telling else telling
        is_short = (
            2 * sum(map(self._is_short, telling)) > len(telling) and len(name) > _NEVER_SHORTENED
        )
        seen = [one for one in self._samples if one.month == month]
        if spelled := Counter(one.month_name for one in seen if self._is_short(one) == is_short):
            return spelled.most_common(1)[0][0]
        if is_short and (short := next((one for one in others if len(one) < len(name) - 1), "")):
            name = short + "." * any(one.month_name.endswith(".") for one in telling)
        return (
            name if self._samples and self._samples[0].month_name.islower() else name.capitalize()
        )

    def _name_of(self, sample: _Sample) -> str:
        return self._language["months"][sample.month - 1].split()[0]

    def _is_short(self, sample: _Sample) -> bool:
        return len(sample.month_name.rstrip(".")) < len(self._name_of(sample))

    def _fit(self, language: lexicon.Language) -> tuple[int, bool]:
        """Points after the figures are German, where no month has a name."""
        names = lexicon.numbered_in(language.get("months", ()))
        usual = "de" if self._pattern.between[0].startswith(".") else "en"
        known = sum(one.month_name.lower().rstrip(".") in names for one in self._samples)
        return known if names else -1, language["code"] == usual

    def _words(self, key: str) -> str:
        return (self._language.get("labels") or lexicon.languages()["en"]["labels"])[key]

    def _either(self, texts: list[str]) -> str:
        return (
            self._words("either").format(", ".join(texts[:-1]), texts[-1])
            if texts[1:]
            else texts[0]
        )


def _as_stated(span: tuple[Day | None, Day | None]) -> Alternative:
    return End(span[0]), End(span[1])


def _year(year: int) -> str:
    return year_name(year) + " CE" * (0 < year < 1000)


def _joined(pieces: list[_Piece], is_supplied: bool) -> str:
    inside = "".join(piece.text + piece.after for piece in pieces[:-1]) + pieces[-1].text
    return (f"[{inside}]" if is_supplied else inside) + pieces[-1].after


def _borne(old: str, pieces: list[_Piece]) -> set[str]:
    """The fields whose values the old label gives outside its brackets."""
    text = without_supplied(old)
    tokens, borne = read_line(text, 0, len(text)).tokens, set()
    for piece in pieces:
        kinds = _NUMBERS + "Mr" * (piece.field == "month")
        if same := [one for one in tokens if one.kind in kinds and one.value == piece.value]:
            tokens.remove(same[0])
            borne.add(piece.field)
    return borne


def _sample(label: str) -> _Sample | None:
    """Of the first full date in a label."""
    text = re.sub(r"[\[\]?]", "", label)
    line = read_line(text, 0, len(text))
    date = next((found.date for found in dates_in(text, line) if is_full(found.date)), None)
    if date is None or not date.month_days or not date.year_span:
        return None
    tokens = [
        one
        for one in line.tokens
        if date.start <= one.start < date.end and one.kind in _NUMBERS + "Mr"
    ]
    if len(date.month_days) > 1 and len(tokens) > len(_FIELDS):
        tokens.remove(next(one for one in tokens if one.kind in "abco"))  # The first of two days.
    if len(tokens) != len(_FIELDS):
        return None
    year = next(one for one in tokens if one.start == date.year_span[0])
    rest = [one for one in tokens if one is not year]
    numbered = rest[0] if tokens[0] is year or rest[1].value > 12 else rest[1]
    month = next((one for one in rest if one.kind in "Mr"), numbered)
    name = text[month.start : month.end]
    if month.kind == Kind.MONTH and text[month.end : month.end + 1] == ".":
        name += "."
    between = tuple(
        text[one.start + len(name) if one is month else one.end : following.start]
        for one, following in pairwise(tokens)
    )
    order = tuple("year" if one is year else "month" if one is month else "day" for one in tokens)
    months = {Kind.MONTH: "named", Kind.ROMAN_UP_TO_12: "roman"}.get(month.kind, "numbered")
    return _Sample(Pattern(order, between, months), month.value, name, any(map(_has_zero, rest)))


def _has_zero(token: Token) -> bool:
    return token.word.startswith("0")
