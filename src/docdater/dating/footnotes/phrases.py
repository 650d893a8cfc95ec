"""Dates, lists and citations in one language, by the table ``footnotes`` of its file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from docdater.chronology import lexicon
from docdater.chronology.days import Day
from docdater.chronology.interval import Interval
from docdater.chronology.naming import listed
from docdater.dating.captions import as_spoken
from docdater.dating.links import Citable
from docdater.errors import SettingsError

_USUAL = "en"
_BRACKETS = tuple(zip("\u2329\u3008\u27e8[(", "\u232a\u3009\u27e9])", strict=True))
_OPENING_WORDS = 6


class Citation(NamedTuple):
    """A document that a footnote names.

    Args:
        id: The document's.
        words: Those of the footnote that name it, for a page to make a link of.
    """

    id: str
    words: str


def footnote_language(chosen: str | None, of_collection: str) -> str:
    """By default the collection's, if there are sentences in it, and else English."""
    known = [
        code for code, one in lexicon.languages().items() if "wording" in one.get("footnotes", {})
    ]
    if chosen and chosen.lower() not in known:
        raise SettingsError(
            f"There are no footnotes in {chosen!r}; choose from {', '.join(known)}."
        )
    return (chosen or (of_collection if of_collection in known else _USUAL)).lower()


@dataclass(frozen=True)
class Phrases:
    language: str

    def __call__(self, key: str, **parts: object) -> str:
        return lexicon.languages()[self.language]["footnotes"][key].format(**parts)

    def quoted(self, text: str) -> str:
        """With the other half of any bracket that the quotation cuts through."""
        text = " ".join(text.split())
        for opening, closing in _BRACKETS:
            marks = [mark for mark in text if mark in (opening, closing)]
            text = opening * (marks[:1] == [closing]) + text + closing * (marks[-1:] == [opening])
        return self("quoted", text=text)

    def listed(self, items: Sequence[str], word: str = "and") -> str:
        return listed(items, self(word))

    def year(self, year: int) -> str:
        return str(year) if year > 0 else self("bce", year=-year)

    def weekday(self, number: int) -> str:
        return self._name("weekdays", number)

    def day_in_year(self, day: Day) -> str:
        number = self("first_day") if day.day == 1 else day.day
        return self("day", day=number, month=self._name("months", day.month - 1))

    def day(self, day: Day) -> str:
        return f"{self.day_in_year(day)} {self.year(day.year)}"

    def end(self, day: Day, is_last: bool) -> str:
        """A bound at the turn of a year is that year."""
        return (
            self.year(day.year) if day[1:] == ((12, 31) if is_last else (1, 1)) else self.day(day)
        )

    def date(self, date: Interval) -> str:
        first, last = date.days
        if date.parts:
            return self.listed(list(map(self.date, date.parts)), "or")
        if first is None or last is None:
            return (
                self("since", date=self.end(first, False))
                if first
                else self("until", date=self.end(last, True))
                if last
                else ""
            )
        if first == last:
            return self.day(first)
        if first.day == 1 and last.shifted(1, "gregorian").day == 1 and first[:2] == last[:2]:
            return f"{self._name('months', first.month - 1)} {self.year(first.year)}"
        if date.in_whole_years:
            return "–".join(map(self.year, dict.fromkeys((first.year, last.year))))
        start = self.day_in_year(first) if first.year == last.year else self.day(first)
        return f"{start} – {self.day(last)}"

    def person(self, names: str) -> str:
        return self.listed(list(map(as_spoken, names.split("; "))))

    def citation(self, cited: Citable, principal: str) -> str:
        """Such as ``the letter to Charles Lyell of 17 March 1863 (no. 4047)``."""
        sender, recipient, number = cited.caption
        names = {"sender": self.person(sender), "recipient": self.person(recipient)}
        shown = [
            role
            for role, name in zip(names, (sender, recipient), strict=True)
            if name not in ("", principal)
        ]
        words = self("_".join(["letter", *shown]) if sender or recipient else "document", **names)
        asides, date = [self("number", number=number)] * bool(number), cited.date
        if date.undated:
            dateline = cited.case.dateline
            # Its date is no help in finding it, so its first words are given.
            lines = [line.split() for line in cited.case.document.text[:2000].splitlines()]
            opening = next(
                (line[:_OPENING_WORDS] for line in lines if len(line) > 2 * _OPENING_WORDS), []
            )
            if opening and not (number or dateline):
                asides.append(self("opening", quotation=self.quoted(" ".join(opening))))
            asides.append(
                self("headed", quotation=self.quoted(dateline.written))
                if dateline
                else self("undated")
            )
        elif cited.is_conjectured:
            asides.append(self("conjectured", date=self.date(date)))
        elif date.not_before and date.not_before == date.not_after:
            words = self("of_day", cited=words, date=self.day(date.not_before))
        else:
            asides.append(self.date(date))
        return f"{words} ({', '.join(asides)})" if asides else words

    def _name(self, key: str, position: int) -> str:
        language = lexicon.languages()[self.language]
        name = language[key][position].split()[0]
        return name.capitalize() if language["footnotes"]["capitals"] else name
