"""The table of decisions, the command, and what becomes of a model's dates."""

import os
import shlex

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from docdater.chronology.days import Day
from docdater.chronology.interval import Interval
from docdater.chronology.written import Conventions, read_date
from docdater.cli import main
from docdater.corpus.collection import Document, ReadOptions, iter_documents
from docdater.corpus.formulas import guarded
from docdater.corpus.sources import read_sets
from docdater.corpus.writing import MODEL_RESP, Decision, date_cell, read_decisions, write_decisions
from docdater.dating.admission import dated_documents
from docdater.errors import InputError

YEARS = st.sampled_from([-2000, -1600, -44, -2, -1, 1, 2, 14, 850, 1700, 1901, 1912, 2020])
DAYS = st.builds(Day, YEARS | st.integers(1, 2099), st.integers(1, 12), st.sampled_from([1, 28]))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(DAYS, min_size=1, max_size=2), st.sampled_from("<>="), st.booleans())
def test_a_date_cell_reads_back_whatever_its_column(days, side, in_years):
    date = Interval.of_days(None if side == "<" else min(days), None if side == ">" else max(days))
    date = Interval(date.earliest, date.latest) if in_years else date
    reading = read_date(guarded(date_cell(date)), Conventions())
    assert (reading.interval.days, reading.asks) == (date.days, frozenset())


@pytest.mark.parametrize("name", ["d.csv", "d.tsv"])
def test_decisions_travel_in_a_table(tmp_path, name):
    decisions = [
        Decision("=a", "-0099/-0043", "low", "@Ada", '=1+1, "so"\n\tand é'),
        Decision("007", "18 Nov 1859", resp=MODEL_RESP),
    ]
    write_decisions(decisions, tmp_path / name)
    assert read_decisions(tmp_path / name) == decisions
    assert "'=1+1" in (tmp_path / name).read_text()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,note\na.txt,x", "needs the columns id and date"),
        ("id,date\nz.txt,1859", r"row 2: no document has the id 'z\.txt'.*'a\.txt'"),
        ("id,date\n,1859", "row 2: it has no id"),
        ("id,date\na.txt,1859-01-02\na.txt,1859-01-03", "row 3: 'a.txt' is decided twice"),
        ("id,date\na.txt,n.d.", "row 2: 'n.d.' is no date"),
        ("id,date\na.txt,31 Feb 1859", "row 2: the date '31 Feb 1859'"),
        ("id,date,cert\na.txt,1859,sure", "row 2: the certainty 'sure'.*high, medium"),
        ("id,date\na.txt,Nov 4, 1859", "row 2: it has 3 cells"),
    ],
)
def test_a_bad_decision_is_named_and_nothing_is_written(tmp_path, applied, texts, table, message):
    (tmp_path / "d.csv").write_text(table)
    with pytest.raises(InputError, match=message):
        applied(read_decisions(tmp_path / "d.csv"), texts)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("out", "message"), [("texts", "exists already"), ("texts/x", "within")])
def test_the_sources_are_out_of_reach(applied, texts, out, message):
    with pytest.raises(InputError, match=message):
        applied([Decision("a.txt", "1859")], texts, out=out)


def test_a_models_date_never_trains(tmp_path, texts, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = "ID;Date;Resp\na.txt;4/3/1859;#docdater\nb.txt;25/3/1860;Ada\nc.txt;;\n"
    (tmp_path / "d.csv").write_text(table)
    result = CliRunner().invoke(main, ["apply", "d.csv", texts, "--out", "out"])
    assert "Wrote 2 decisions into 1 file" in result.stderr
    assert f"out --labels out{os.sep}decided-dates.csv" in result.stderr
    shown = CliRunner().invoke(main, ["inspect", "out", "--labels=out/decided-dates.csv", "--text"])
    (tmp_path / "shown.csv").write_text(shown.stdout)
    others = [Document(str(n), f"text {n}", Interval(1800, 1800)) for n in range(20)]
    for source, labels in [("out", "out/decided-dates.csv"), (texts, "d.csv"), ("shown.csv", None)]:
        path, labels = tmp_path / source, labels and tmp_path / labels
        documents = list(iter_documents([path], labels, notify=len))
        assert [one.id for one in dated_documents(documents + others)][:-20] == ["b.txt"]
        assert list(read_sets({"train": path}, labels, ReadOptions())["id"]) == ["b.txt"]


def test_the_copies_read_back_with_the_arguments_that_are_printed(tmp_path, monkeypatch, texts):
    monkeypatch.chdir(tmp_path)
    for batch, key in (("one", "a"), ("two", "b")):
        (tmp_path / batch).mkdir()
        component = f'<c id="{key}"><did><unitdate>1600</unitdate></did></c>'
        (tmp_path / batch / "aid.xml").write_text(f"<ead>{component}</ead>")
    (tmp_path / "d.csv").write_text("id,date\nb,29 Feb 1700\nc.txt,c. 1710\n")
    given = [texts, "--labels=one/aid.xml", "--labels=two/aid.xml", "--calendar=julian"]
    result = CliRunner().invoke(
        main, ["apply", "d.csv", *given, "--date-margin=5", "--out=new copy"]
    )
    printed = shlex.split(result.stderr.partition("read as: ")[2].replace("\\", "/"))
    shown = CliRunner().invoke(main, ["inspect", *printed, "--precision=day"]).stdout
    days = [row.split(",")[4] for row in shown.splitlines()[1:]]
    assert days == ["1600-01-01", "1700-02-29", "1705-01-01"]
