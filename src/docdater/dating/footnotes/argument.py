"""Choosing what a footnote says: what gave the year, what bears it out, and what is in doubt."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from docdater.chronology.datelines import PartialDate
from docdater.chronology.datelines.mentions import Cue
from docdater.chronology.day_distribution import DayDistribution
from docdater.chronology.days import Day, month_length
from docdater.chronology.interval import Interval
from docdater.chronology.places import place_of
from docdater.corpus.reading.columns import fold
from docdater.dating.captions import as_spoken
from docdater.dating.footnotes.phrases import Citation, Phrases
from docdater.dating.links import Link, Shelf
from docdater.evidence.case import Question
from docdater.evidence.passages import Passage
from docdater.evidence.posterior import Posterior
from docdater.evidence.relations import AFTER, ANSWERED, ANSWERS, BEFORE, NEAR, SAME_DAY
from docdater.evidence.sources.address import AddressSource
from docdater.evidence.sources.column import ColumnSource
from docdater.evidence.sources.dateline import DatelineSource
from docdater.evidence.sources.mention import MentionSource
from docdater.evidence.sources.parallels import ParallelSource
from docdater.evidence.sources.shelfmark import ShelfmarkSource
from docdater.evidence.statements import Limit, Written
from docdater.lazy import cached_property

MOST_SENTENCES = 3
SURE = 0.9
TELLING = 1.3
"""How many times likelier a source must have made the year to be named."""
LINKED = 0.25
"""The least chance, by the texts and again by the dates, that a cited letter is near."""
QUOTED_SHARE, QUOTED_LEAST = 0.004, 3
"""A quoted word is in at most that share of the documents, or in so many."""
_SHORTEST_NAME, _ABBREVIATED = 5, 7

CLAUSES = {
    ANSWERS: "answers",
    ANSWERED: "answered",
    NEAR: "near",
    SAME_DAY: "same_day",
    AFTER: "earlier",
    BEFORE: "later",
}
_CLUES = {"postmark": "postmark", "endorsement": "endorsement", "noteofreceipt": "receipt"}
_NARROW, _MANY_IN_YEAR, _RIVALS = 10, 1 / 3, 2


class Footnote(NamedTuple):
    text: str
    citations: tuple[Citation, ...]


def write_footnote(
    question: Question,
    posterior: Posterior,
    links: Sequence[Link],
    shelf: Shelf,
    say: Phrases,
    level: float,
) -> Footnote:
    if posterior.days is None:
        return Footnote(say("unbounded"), ())
    argument = _Argument(question, posterior, posterior.days, links, shelf, say)
    doubts = list(islice(argument.doubts(level), MOST_SENTENCES - 1))
    text = " ".join([*islice(argument.grounds(), MOST_SENTENCES - len(doubts)), *doubts])
    return Footnote(text, tuple(one for one in argument.citations if one.words in text))


class _Argument:
    def __init__(
        self,
        question: Question,
        posterior: Posterior,
        days: DayDistribution,
        links: Sequence[Link],
        shelf: Shelf,
        say: Phrases,
    ) -> None:
        self.question, self.posterior, self.days = question, posterior, days
        self.links, self.shelf, self.say = links, shelf, say
        self.best, self.evidence = days.best_day, shelf.model.evidence
        self.is_sure = days.by_year[days.likeliest_year] >= SURE
        self.citations: list[Citation] = []

    def grounds(self) -> Iterator[str]:
        """What gave the year comes first."""
        written, limit = self._written_year(), self._deciding_limit()
        deciding = written or (self._of_limit(limit, decides=True) if limit else self._by_a_link())
        yield deciding or self._conjectured()
        yield from self._weekday()
        for further in self._limits:
            partner = self._partner(further)
            is_cited = partner in (one.id for one in self.citations) or (
                further is limit and not written
            )
            if not is_cited and (self._tells(further.name) or (partner and not written)):
                yield self._of_limit(further)
                break
        yield from [] if deciding else self._attested()

    def doubts(self, level: float) -> Iterator[str]:
        say, chances, years = self.say, self.days.by_year, self.days.almanac.years
        for written in self._written:
            # A number that stands alone, far from every year, is no date.
            is_a_date = written.date.month_days or written.fits(self.days.almanac).any()
            if is_a_date and self._is_against(written):
                yield say(
                    "misfit",
                    written=self._name_of(written, "the"),
                    quotation=say.quoted(written.date.written),
                )
                break
        if self.is_sure:
            return
        ranked = np.argsort(-chances, kind="stable")
        rivals = ranked[: np.searchsorted(chances[ranked].cumsum(), level) + 1]
        others = [
            say.year(int(years[at])) for at in np.sort(rivals) if at != self.days.likeliest_year
        ]
        if len(others) > _RIVALS:
            first, last = (
                say.year(int(years[at]))
                for at in self.days.year_range(level, not self.evidence.index.closed.any())[:2]
            )
            yield say("range", first=first, last=last)
        elif others:
            yield say(
                "rivals", years=say.listed([say("rival", year=year) for year in others], "or")
            )

    def _written_year(self) -> str:
        naming = [one for one in self._written if one.date.year_digits and self._fits_the_year(one)]
        if not naming:
            return ""
        written, quotation = naming[0], self.say.quoted(naming[0].date.written)
        if written.source == DatelineSource.name:
            return self.say("borne", quotation=quotation)
        return self._given(f"{self._name_of(written, 'by')}, {quotation}")

    def _deciding_limit(self) -> Limit | None:
        """One that by itself leaves hardly any other year."""
        for limit in self._limits:
            by_year = limit.likelihood(self.days.almanac.years).sum(axis=1)
            if by_year[self.days.likeliest_year] > SURE * by_year.sum() or (
                limit.around and self._partner(limit) and self._tells(limit.name)
            ):
                return limit
        return None

    def _of_limit(self, limit: Limit, decides: bool = False) -> str:
        say, details = self.say, limit.remark.details if limit.remark else {}
        if other := self._partner(limit):
            kind = self.question.ties.relations[other]
            passages = next((link.passages for link in self.links if link.id == other), ())
            cited = (
                f"{self._cited(other)}, {say(CLAUSES.get(kind, 'near'))}{self._shared(passages)}"
            )
            is_dated = not self.shelf.by_id(other).date.undated
            return (
                self._given(cited, is_dated)
                if decides
                else say("rests_on" if limit.around else "bounded", cited=cited)
            )
        if limit.source != "fact":
            return say("catalogue" if limit.remark else "timeline", date=say.date(limit.date))
        field, value = fold(details["field"]), details["value"]
        source = f" ({details['cited']})" if details.get("cited") else ""
        kind = (
            "person"
            if field in ("person", "sender", "recipient")
            else field
            if field in ("id", "text", "place")
            else "other"
        )
        cause = (
            say(f"given_{kind}", value=as_spoken(value) if kind == "person" else say.quoted(value))
            + source
        )
        if details.get("floruit"):
            return say("floruit", date=say.date(Interval(*details["floruit"])), cause=cause)
        return say("confined", date=say.date(limit.date), cause=cause)

    def _by_a_link(self) -> str:
        """A dated letter is preferred, and it must have gone into the answer."""
        if not self._tells(ParallelSource.name):
            return ""
        index, found = self.evidence.index, []
        proposed = (link for link in self.links if not link.is_stated)
        for proposal, link in zip(self.posterior.related, proposed, strict=False):
            first, last = index.dates.ends[proposal.row, :, 0].tolist()
            is_of_the_year = (
                first <= self.best.year <= last
                if index.closed[proposal.row]
                else self._knows_better(proposal.row)
            )
            is_a_reply = link.direction in (ANSWERS, ANSWERED) and proposal.alike >= 2 * LINKED
            has_a_sign = proposal.is_cited or is_a_reply or self._shared(link.passages)
            if (
                proposal.spoke
                and is_of_the_year
                and has_a_sign
                and min(proposal.alike, proposal.near) >= LINKED
            ):
                found.append((proposal, link))
        if not found:
            return ""
        proposal, link = min(found, key=lambda pair: not index.closed[pair[0].row])
        clause = self.say(
            f"seems_{CLAUSES[link.direction if link.direction in (ANSWERS, ANSWERED) else NEAR]}"
        )
        answered = [one.quotation for one in self.question.case.mentions if one.cue == Cue.LETTER]
        sign = self._shared(link.passages)
        if proposal.is_cited and (len(answered) == 1 or not sign):
            sign = self.say("mentions", quotation=self.say.quoted(answered[0]))
        return self._given(
            f"{self._cited(link.id, proposal.row)}, {clause}{sign}",
            bool(index.closed[proposal.row]),
        )

    def _knows_better(self, row: int) -> bool:
        """Whether an undated letter is surer of the year by itself. So no two cite each other."""
        index, own = self.evidence.index, self.question.case.row
        if not (index.beliefs and index.timeline) or own is None or not index.believed[own]:
            return False
        theirs, ours = index.beliefs.of(np.array([row, own]), 1)[0] @ (
            index.timeline.years == self.best.year
        )
        return bool(theirs > max(ours, 0.5))

    def _conjectured(self) -> str:
        say, kinds = self.say, dict[str, None]()
        for source in self.evidence.sources:
            if isinstance(source, ColumnSource) and self._tells(source.name):
                kinds[_kind_of_column(source.columns)] = None
            elif type(source) in _GROUNDS and self._tells(source.name):
                kinds[_GROUNDS[type(source)]] = None
        if (dateline := self.question.case.dateline) and self._tells(DatelineSource.name):
            kinds["weekday" if dateline.weekday is not None else "dateline"] = None
        year, has_wording = say.year(self.best.year), self.question.wording is not None
        if not kinds:
            is_alone = has_wording and not any(self._tells(limit.name) for limit in self._limits)
            if is_alone or not has_wording:
                return say("wording" if is_alone else "guess", year=year)
        grounds = [say(f"from_{kind}") for kind in ["wording"] * has_wording + list(kinds)]
        return say("conjecture", year=year, grounds=say.listed(grounds))

    def _weekday(self) -> Iterator[str]:
        """That of a day which the document names in full, but for its year."""
        case, almanac, year = self.question.case, self.days.almanac, self.days.likeliest_year
        heard = self.posterior.support
        borne = [(case.dateline, "")] if case.dateline and DatelineSource.name in heard else []
        mentions = case.mentions if MentionSource.name in heard else ()
        for date, quotation in [*borne, *((one.date, one.quotation) for one in mentions)]:
            if case.bears_year or (day := _day_named(date, self.best.year)) is None:
                continue
            if (
                almanac.exists[year, place_of(day)]
                and almanac.weekdays[year, place_of(day)] == date.weekday
            ):
                parts = {
                    "day": self.say.day_in_year(day),
                    "weekday": self.say.weekday(date.weekday or 0),
                }
                yield self.say(
                    "mentioned_weekday" if quotation else "weekday",
                    quotation=self.say.quoted(quotation),
                    **parts,
                )
                return

    def _attested(self) -> Iterator[str]:
        """When the other documents with its correspondent, place or address are from."""
        say, support = self.say, self.posterior.support
        remarks = [
            one for one in self.posterior.remarks if "in_year" in one.details and not one.against
        ]
        for remark in sorted(remarks, key=lambda one: -support.get(one.source, 0)):
            details = remark.details
            (first, last), count = details["years"], details["documents"]
            is_narrow = last - first < _NARROW or details["in_year"] >= _MANY_IN_YEAR * count
            if self._tells(remark.source) and is_narrow and first <= self.best.year <= last:
                kind = _kind_of_column(details["columns"]) if "columns" in details else "address"
                value = details.get("value") or details["quotation"]
                where = say(
                    "one_other" if count == 1 else "others",
                    count=count,
                    date=say.date(Interval(first, last)),
                )
                if first != last and details["in_year"] > 1:
                    where += say("in_year", count=details["in_year"], year=say.year(self.best.year))
                yield say(
                    f"attested_{kind}",
                    value=as_spoken(value) if kind == "person" else say.quoted(value),
                    where=where,
                )
                return

    def _given(self, cited: str, is_firm: bool = True) -> str:
        return self.say(
            "given" if self.is_sure and is_firm else "suggested",
            year=self.say.year(self.best.year),
            cited=cited,
        )

    def _cited(self, id_: str, row: int | None = None) -> str:
        citable = self.shelf.by_id(id_) if row is None else self.shelf.at(row)
        self.citations.append(Citation(id_, self.say.citation(citable, self.shelf.principal)))
        self.citations = list(dict.fromkeys(self.citations))
        return next(one.words for one in self.citations if one.id == id_)

    def _shared(self, passages: Sequence[Passage]) -> str:
        fit = list(filter(self._is_fit_to_quote, passages))
        quotations = [self.say.quoted(one.quotation) for one in fit[:2]]
        return self.say("shared", quotations=self.say.listed(quotations)) if fit else ""

    def _is_fit_to_quote(self, passage: Passage) -> bool:
        """A phrase or a name. An ordinary word is often rare in a collection by mere chance."""
        text, quotation = self.question.case.document.text, passage.quotation
        if passage.documents > max(QUOTED_SHARE * len(self.evidence.index.ids), QUOTED_LEAST):
            return False
        before, after = (
            text[: passage.start].rstrip(' “‘"(')[-1:],
            text[passage.start + len(quotation) :][:1],
        )
        is_cut = after == "." and len(quotation.split()[-1]) < _ABBREVIATED
        is_name = (
            quotation[0].isupper()
            and passage.other[0].isupper()
            and before not in ".!?\n"
            and len(quotation) >= _SHORTEST_NAME
        )
        return (is_name or len(quotation.split()) > 1) and not is_cut

    def _tells(self, name: str) -> bool:
        return self.posterior.support.get(name, 0) >= TELLING

    def _partner(self, limit: Limit) -> str:
        return limit.remark.details.get("id", "") if limit.remark else ""

    def _name_of(self, written: Written, form: str) -> str:
        kind = (
            "dateline"
            if written.source == DatelineSource.name
            else _CLUES.get(fold(written.source), "note")
        )
        return self.say(f"{form}_{kind}")

    def _fits_the_year(self, written: Written) -> bool:
        return bool(written.fits(self.days.almanac)[self.days.likeliest_year].any())

    def _is_against(self, written: Written) -> bool:
        """Where it names no single day, the best day is only the middle of many."""
        is_objected = any(
            one.against for one in self.posterior.remarks if one.source == written.source
        )
        return (
            is_objected
            and not written.fits(self.days.almanac)[self.days.likeliest_year, place_of(self.best)]
        )

    @cached_property
    def _written(self) -> list[Written]:
        return self.evidence.state_of(self.question).written

    @cached_property
    def _limits(self) -> list[Limit]:
        return sorted(
            self.posterior.limits, key=lambda one: -self.posterior.support.get(one.name, 0)
        )


_GROUNDS = {
    AddressSource: "address",
    ShelfmarkSource: "shelfmark",
    MentionSource: "mention",
    ParallelSource: "likeness",
}


def _kind_of_column(columns: Sequence[str]) -> str:
    name = fold(columns[0])
    return (
        "person"
        if len(columns) > 1 or name in ("sender", "recipient")
        else "place"
        if name == "place"
        else "column"
    )


def _day_named(date: PartialDate, year: int) -> Day | None:
    """If it has a weekday, a day and a month, in the collection's calendar."""
    if date.weekday is None or date.calendar or len(date.month_days) != 1:
        return None
    month, day = date.month_days[0]
    return (
        Day(year, month, day)
        if month and day and day <= month_length(year, month, "julian")
        else None
    )
