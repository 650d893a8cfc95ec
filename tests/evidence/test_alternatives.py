"""A date with alternatives as a bound and as a label, and what else an edition's files state."""

import logging
import random
from dataclasses import replace
from datetime import date

import numpy as np
from made_up_letters import body, letters

from docdater import api
from docdater.api import Day, Fact
from docdater.chronology.written import parse_date

BODY = body(date(1905, 6, 1), random.Random(0)).partition(" We saw")[0]


def test_nothing_between_two_alternatives_is_an_answer(ask):
    answer = ask(BODY, date=parse_date("5 Mar 1903 or 5 Mar 1907"))
    days = {(one.not_before, one.not_after) for one in answer.candidates}
    assert days <= {(Day(year, 3, 5),) * 2 for year in (1903, 1907)}
    assert answer.chance_of(1903) + answer.chance_of(1907) > 0.999
    assert "5 March 1903 or 1907" in answer.reason


def test_a_doubted_year_keeps_its_day(ask):
    assert ask(BODY, date=parse_date("17 Apr [1906?]")).best_date[1:] == (4, 17)


def test_a_fact_that_falls_between_the_alternatives_is_a_conflict(ask):
    either = parse_date("1903 or 1907")
    answer = ask(BODY, [Fact("id", "U", "1904-1906")], either)
    assert answer.best_date.year in (1903, 1907)
    assert "conflict" in [one.kind for one in answer.warnings]
    facts = [Fact("id", "U", "after 1904"), Fact("id", "U", "before 1906")]
    assert ask(BODY, facts, either).best_date.year in (1903, 1907)
    assert ask(BODY, facts[:1], either).best_date.year == 1907


def test_a_label_teaches_only_its_alternatives_and_is_saved_with_them(tmp_path):
    either = parse_date("1902 or 1909")
    text = "The zeppelin hangar and the aerodrome windsock {}"
    more = [api.Document(f"Z{n}", text.format("abcdefgh"[n] * 5), either) for n in range(8)]
    api.train([*letters(120), *more], language="en").model.save(tmp_path / "m.docdater")
    model = api.load(tmp_path / "m.docdater")
    index = model.evidence.index
    assert index.dates.of_row(index.ids.index("Z0")).same_days(either)
    years = index.shares[[index.ids.index("Z0")]].toarray().reshape(index.years, -1).sum(axis=1)
    assert model.timeline.years[np.flatnonzero(years)].tolist() == [1902, 1909]
    (answer,) = api.predict(model, [text.format("too")])
    between = max(map(answer.chance_of, range(1903, 1909)))
    assert min(answer.chance_of(1902), answer.chance_of(1909)) > 2 * between


def test_the_year_of_an_old_style_dateline_is_that_of_its_own_calendar(ask):
    assert ask(f"Riga, 27 Dec 1904 O.S.\nDear friend,\n{BODY}").best_date == Day(1905, 1, 9)


def test_a_marked_dateline_and_a_note_of_receipt_are_evidence():
    line = "in haste at the inn, 3 May 1904"
    marked = api.Document("M", "\n".join([BODY, line, *[BODY] * 9]), datelines=(line,))
    received = api.Document("R", f"Recd. 9 May 1907\nDear friend,\n{BODY}")
    answers = {one.id: one for one in api.date([*letters(60), marked, received])}
    assert answers["M"].best_date == Day(1904, 5, 3)
    assert answers["R"].best_date[:2] == (1907, 5)
    assert "The note of receipt reads “9 May 1907”" in answers["R"].reason


def test_a_date_decades_from_its_dateline_is_listed_before_the_learning(caplog):
    first, *rest = letters(40)
    slip = replace(first, text=f"3 May 1965\nDear friend,\n{BODY}")
    with caplog.at_level(logging.INFO, "docdater"):
        api.train([slip, *rest], language="en")
    assert caplog.text.index("is headed '3 May 1965'") < caplog.text.index("Learning")
    assert "1 catalogue date is decades" in caplog.text
