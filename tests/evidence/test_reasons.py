"""Every count, date and quotation in a reason is checked against the documents themselves."""

import calendar
import re
from collections import Counter

import pytest
from made_up_letters import undated

from docdater import api

MONTHS = {name: number for number, name in enumerate(calendar.month_name)}


def plain(text):
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def spoken(day):
    return f"{day.day} {calendar.month_name[day.month]} {day.year}"


class Checker:
    def __init__(self, dated):
        self.dated, self.by_id, self.checked = dated, {one.id: one for one in dated}, Counter()
        self.words = [set(re.findall(r"[^\W\d_]+", one.text.casefold())) for one in dated]

    def check(self, document, answer):
        written = " ".join([document.text, *document.extra.values()]).split()
        for remark in answer.remarks:
            assert remark.text in answer.reason
            for quotation in re.findall("“(.*?)”", remark.text):
                assert quotation in " ".join(written)
                assert re.search(r"\w\w", quotation)
            details = remark.details
            if "columns" in details:
                self.attested(remark, self.with_value(details["columns"], details["value"]), answer)
            elif remark.source == "address":
                self.attested(remark, self.headed(details["quotation"]), answer)
            if "id" in details:
                self.cited(remark)
            if details.get("fits"):
                self.fitting(details)

    def with_value(self, columns, value):
        def holds(one):
            cells = (part for name in columns for part in one.extra[name].split(";"))
            return plain(value) in map(plain, cells)

        return list(filter(holds, self.dated))

    def headed(self, address):
        """Those whose text before the dateline is that address."""
        from docdater.chronology.datelines import find_dateline

        openings = (one for one in self.dated if plain(one.text[:250]).startswith(plain(address)))
        datelines = ((one, find_dateline(one.text)) for one in openings)
        return [
            one for one, at in datelines if at and plain(one.text[: at.start]) == plain(address)
        ]

    def spans(self, details, holders):
        assert details["documents"] == len(holders)
        assert details["first"] == str(min(one.date.not_before for one in holders))
        assert details["last"] == str(max(one.date.not_after for one in holders))

    def attested(self, remark, holders, answer):
        self.spans(remark.details, holders)
        year = answer.best_date.year
        in_year = sum(one.date == api.Interval(year, year) for one in holders)
        assert f" {len(holders):,} dated document" in remark.text
        assert remark.details["in_year"] == in_year
        assert "of them" not in remark.text or f"{in_year:,} of them from {year}" in remark.text
        assert f"{max(one.date.latest for one in holders)})" in remark.text
        self.checked["counts"] += 1

    def cited(self, remark):
        other = self.by_id[remark.details["id"]]
        first, last = other.date.days
        assert (remark.details["first"], remark.details["last"]) == (
            str(first),
            str(last),
        )
        assert f"{other.id} of {spoken(first) if first == last else ''}" in remark.text
        self.checked["documents"] += 1
        for term in remark.details.get("terms", ()):
            word = term["quotation"].casefold()
            holders = [one for one, own in zip(self.dated, self.words, strict=True) if word in own]
            self.spans(term, holders)
            assert other in holders
            assert len(holders) == 1 or f"in {len(holders):,} dated documents" in remark.text
            self.checked["terms"] += 1

    def fitting(self, details):
        if match := re.fullmatch(r"(\w+day) (\d+) (\w+)", details["quotation"]):
            weekday, day, month = match.groups()
            for year in details["fits"] if month in MONTHS else ():
                assert calendar.day_name[calendar.weekday(year, MONTHS[month], int(day))] == weekday
                self.checked["weekdays"] += 1


def checked(model, dated, documents):
    checker = Checker(dated)
    answers = api.predict(model, undated(documents), precision="day")
    for document, answer in zip(documents, answers, strict=True):
        checker.check(document, answer)
    return checker.checked


def test_the_reasons_of_100_invented_letters(model, collection, fresh):
    counts = checked(model, collection, fresh)
    assert min(counts[kind] for kind in ("counts", "documents", "weekdays")) >= 90


def test_the_reasons_of_100_of_darwins_letters(corpora):
    dated = api.read(corpora / "darwin/dated.csv")[:3000]
    model = api.train(dated, language="en", use=["sender", "recipient"]).model
    counts = checked(model, dated, api.read(corpora / "darwin/undated-dev.csv")[:100])
    assert min(counts[kind] for kind in ("counts", "documents", "terms")) >= 50


@pytest.mark.parametrize("text", ["", "?!", "Dear friend,"])
def test_a_text_that_says_nothing_is_not_quoted(ask, text):
    assert "“" not in ask(text).reason
