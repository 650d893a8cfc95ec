"""``date``: one step from any collection to its answers."""

import csv
import io
import json
import os
import random
from dataclasses import replace
from pathlib import Path

import made_up
import numpy as np
import pytest
from made_up_letters import bare, exact, letters, rows, undated

from docdater import api
from docdater.api import Day, Document, Fact, Interval
from docdater.errors import InputError, SettingsError

DATED, OPEN = letters(120), letters(60, seed=1, prefix="U", with_year=False)
COLUMNS = ("sender", "recipient", "ink", "postmark")
BODY = "\nDear Ann,\nThe pigeons have come at last, and I thank you for them."


def table(documents, name="letters.csv"):
    header = "id", "date", "text", *map(str.capitalize, COLUMNS)
    return made_up.write_table(Path(name), rows(documents, COLUMNS), header)


def rows_of(printed):
    return list(csv.DictReader(io.StringIO(printed)))


def sources_of(dates):
    return {source.name for source in dates.model.evidence.sources}


def test_a_second_run_replaces_its_own_answers(docdater):
    path = table([*DATED[:10], *undated(OPEN[:2])])
    for out in ("dates.csv", "dates.xlsx") * 2:
        assert f"Wrote {out}." in docdater("date", path, "--out", out).stderr


def test_the_command_needs_no_option_and_says_what_it_had_to_go_on(docdater):
    vague = replace(DATED[0], id="vague", date=Interval())
    path = table([*DATED[1:], *undated(OPEN), vague])
    path.write_text(path.read_text().replace("vague,,", "vague,1900s,"))
    done = docdater("date", path, "--save=model")
    answers = rows_of(done.stdout)

    assert [row["id"] for row in answers] == [*(one.id for one in OPEN), "vague"]
    right = [row["best_date"] == str(one.date.not_before) for row, one in zip(answers, OPEN)]  # noqa: B905
    assert np.mean(right) > 0.9
    assert "Read 180 documents (language: en). Dated: 120 by the catalogue." in done.stderr
    assert "Postmark, dates in the text, Sender and Recipient" in done.stderr
    assert done.stderr.count("got the right year (95% interval: ") == 1
    again = rows_of(docdater("predict", "model", path, "--precision=day", "--together").stdout)
    assert again[-len(answers) : -1] == answers[:-1]
    assert again[-1] | {"warning": ""} == answers[-1]
    assert list(answers[0])[:2] == ["id", "best_date"]
    assert len(rows_of(docdater("date", path, "--all", "--precision=year").stdout)) == 180


def test_the_report_leads_with_the_year_of_the_best_date(docdater):
    Path("ann.txt").write_text(f"Tuesday 3 May{BODY}")
    printed = docdater("date", "ann.txt", "--years=1850-1866", "--report=report.html").stdout
    page = Path("report.html").read_text("utf-8")
    [entry] = json.JSONDecoder().raw_decode(page, page.index('{"model"'))[0]["documents"]
    assert str(entry["year"]) == rows_of(printed)[0]["best_date"][:4]


def test_use_and_clue_replace_the_columns_that_are_found():
    few = DATED[:10] + undated(OPEN[:3])
    assert {"sender and recipient", "postmark"} <= sources_of(api.date(few))
    chosen = sources_of(api.date(few, use=["ink"], clues=["none"]))
    assert chosen & {"sender and recipient", "postmark", "ink"} == {"ink"}
    with pytest.raises(SettingsError, match="'pen'"):
        api.date(few, use=["pen"])


def test_texts_that_bear_their_date_teach_as_a_catalogue_would():
    others = undated(bare(OPEN))
    taught, catalogued = (api.date(own, others) for own in (undated(DATED), DATED))

    assert taught.training.from_datelines == len(DATED)
    assert [one.best_date for one in taught[: len(DATED)]] == [d.date.not_before for d in DATED]
    assert exact(taught[len(DATED) :], OPEN) == pytest.approx(exact(catalogued, OPEN), abs=0.05)
    assert "read from the text" in taught[0].reason
    assert "trained on" not in taught[0].warning
    assert "(by its own dateline)" in taught[-1].reason
    assert "read from the text" not in taught[-1].reason


def test_train_learns_from_datelines_only_when_asked():
    with pytest.raises(InputError, match="docdater date"):
        api.train(undated(DATED), language="en")
    assert api.train(undated(DATED), language="en", from_datelines=True).documents == len(DATED)


@pytest.mark.parametrize(
    ("other", "short", "year"),
    [("1868", "71", 1871), ("1768", "71", 1771), ("1898", "02", 1902), ("1903", "97", 1897)],
)
def test_a_short_year_takes_its_century_from_the_collection(other, short, year):
    dates = api.date([f"3 May {other}{BODY}", f"July 22/{short}\nDear Tom,\nCome soon."])
    assert (dates[1].best_date, dates.training.from_datelines) == (Day(year, 7, 22), 2)


def test_a_weekday_and_the_years_are_enough():
    [answer] = api.date([f"Tuesday 3 May{BODY}"], years=(1850, 1872))
    assert sorted(one.not_before for one in answer.candidates) == [
        Day(year, 5, 3) for year in (1853, 1859, 1864, 1870)
    ]
    assert "fits 1853, 1859, 1864 and 1870" in answer.reason
    assert answer.year_chance < 0.26
    assert answer.candidates[0].not_before == answer.best_date


@pytest.mark.parametrize("slips", [[1963], [1791, 1963]])
def test_a_slip_in_a_small_fonds_misleads_no_other_answer(slips):
    years = [1860, 1861, 1862, 1862, 1863, 1864, 1865, *slips]
    texts = [f"{day} March {year}{BODY}" for day, year in enumerate(years, 1)]
    *dated, short, silent = api.date([*texts, f"Nov 26 /61{BODY}", f"Monday{BODY}"])
    assert short.best_date == Day(1861, 11, 26)
    assert 1840 < silent.earliest <= 1861 < 1864 <= silent.latest < 1885
    warned = [one.year for one in dated if "no dated document bears it out" in one.warning]
    assert warned == slips


def test_a_text_that_says_nothing_gets_all_the_years():
    [answer] = api.date([BODY], years=(1850, 1872))
    assert (answer.not_before, answer.not_after) == (Day(1850, 1, 1), Day(1872, 12, 31))


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_where_nothing_bounds_the_years_they_are_asked_for(docdater, form):
    Path("ann.txt").write_text(f"Tuesday 3 May /71{BODY}")
    done = docdater("date", "ann.txt", f"--format={form}", "--report=r.html", "--save=model")
    row = json.loads(done.stdout) if form == "jsonl" else rows_of(done.stdout)[0]
    assert not row["year"]
    assert "Tuesday 3 May /71" in row["reason"]
    assert "give the first and last possible year" in row["warning"]
    assert "--years" in done.stderr
    assert api.predict(api.load("model"), f"3 May 1871{BODY}")[0].year == 1871


@pytest.mark.parametrize(
    ("date", "facts", "postmark"),
    [
        (Interval(1858, 1860), (), ""),
        (None, [Fact("id", "A", "1858/1860")], ""),
        (None, (), "1859"),
    ],
)
def test_a_vague_date_a_fact_or_a_clue_bounds_the_years_too(date, facts, postmark):
    letter = Document("A", f"Tuesday 3 May{BODY}", date or Interval(), extra={"postmark": postmark})
    assert api.date(letter, facts=facts)[0].best_date == Day(1859, 5, 3)


def test_a_collection_of_one_year_still_teaches_its_days():
    def of_1905(documents):
        return [one for one in bare(documents) if one.date.earliest == 1905 and "saw" in one.text]

    dated, fresh = of_1905(letters(800)), of_1905(letters(300, seed=1, prefix="U"))
    pairs = zip(api.date(dated, undated(fresh)), fresh, strict=True)
    days = [[day.number("gregorian") for day in (a.best_date, b.date.not_before)] for a, b in pairs]
    assert np.median(np.abs(np.diff(days))) < 40


@pytest.mark.parametrize("seed", range(12))
def test_any_handful_of_documents_gets_sound_answers(seed):
    chance = random.Random(seed)
    dates = [Interval(), Interval(1905, None), Interval(None, 1907), Interval(1902, 1908), None]
    documents = [
        replace(
            one, date=chance.choice(dates) or one.date, text=chance.choice([one.text] * 3 + [""])
        )
        for one in chance.sample([*DATED, *OPEN], chance.choice([1, 2, 5, 19, 21, 45]))
    ]
    years = chance.choice([None, (1890, 1920)])
    for document, answer in zip(documents, api.date(documents, years=years, all=True), strict=True):
        assert answer.warning == "; ".join(one.text for one in answer.warnings)
        if answer.year:
            assert answer.chances.sum() == pytest.approx(1)
            assert answer.earliest <= answer.year <= answer.latest
            assert answer.not_before <= answer.best_date <= answer.not_after
            assert not years or years[0] <= answer.earliest <= answer.latest <= years[1]
        else:
            assert not (document.text and years)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Ich danke dir für die Tauben und den Brief.", "de"),
        ("Ti ringrazio per la lettera che", "it"),
    ],
)
def test_the_language_is_that_of_most_texts(text, language):
    texts = [f"{text} {number}" for number in range(3)] + [BODY * 50]
    assert api.date(texts).model.featuriser.language == language


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot fork")
def test_forks_give_the_answers_of_one_process(docdater, dater_file, monkeypatch):
    path = made_up.write_table(Path("many.csv"), undated(made_up.documents(90, seed=3, prefix="f")))
    alone = docdater("predict", dater_file, path).stdout
    monkeypatch.setattr("docdater.dating.batches._DOCUMENTS_A_BATCH", 10)
    monkeypatch.setattr("docdater.cli.dating.forks_here", lambda: 2)
    assert docdater("predict", dater_file, path).stdout == alone
