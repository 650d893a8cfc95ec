import io
import os

import click
import pytest
from click.testing import CliRunner

from docdater.cli.arguments import year_list, year_span
from docdater.cli.inspect import inspect
from docdater.reporting.spreadsheets import write_csv

TABLE = "id,date,text\na,15 March [44 BC],one two\nb,after 04/03/1923,three\nc,,four\n"


def run(path, *arguments):
    result = CliRunner().invoke(inspect, [str(path), *arguments], catch_exceptions=False)
    return result.stdout.splitlines()


@pytest.fixture
def table(tmp_path):
    (tmp_path / "in.csv").write_text(TABLE)
    return tmp_path / "in.csv"


def test_days_are_shown_only_when_asked_for(table):
    assert run(table)[:2] == ["id,earliest,latest,words", "a,-44,-44,2"]
    assert run(table, "--precision", "Day", "--date-order", "mdy") == [
        "id,earliest,latest,words,not_before,not_after,inferred",
        "a,-44,-44,2,-0043-03-15,-0043-03-15,true",
        "b,1923,,1,1923-04-03,,false",
        "c,,,1,,,false",
    ]


@pytest.mark.skipif(os.name == "nt", reason="Windows allows none in a name")
def test_control_characters_never_reach_the_terminal(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a\x1b[2J.txt").write_bytes(b"\xe8")
    result = CliRunner().invoke(inspect, [str(tmp_path / "in")], color=True)
    assert "a\\x1b[2J.txt,,,1" in result.stdout
    assert "a\\x1b[2J.txt: it is not UTF-8" in result.stderr
    assert "\x1b" not in result.output


def test_the_output_reads_back_as_it_is(table, tmp_path):
    shown = run(table, "--precision", "day", "--text")
    (tmp_path / "out.csv").write_text("\n".join(shown))
    assert run(tmp_path / "out.csv", "--precision", "day", "--text") == shown


def test_the_options_for_dates_reach_the_reader(table):
    table.write_text("date,text\n1900-02-29,x\n1901-12,x\n79,x\n")
    options = ["--calendar", "Julian", "--date-tail", "year", "--short-years"]
    assert run(table, *options)[1:] == ["1,1900,1900,1", "2,1901,1912,1", "3,79,79,1"]


@pytest.mark.parametrize(
    ("value", "years"),
    [("-530-800", (-530, 800)), ("-250--30", (-250, -30)), ("-250..675", (-250, 675))],
)
def test_a_span_of_years_may_be_bce(value, years):
    assert year_span(None, None, value) == years


def test_a_list_of_years_may_be_bce():
    assert year_list(None, None, "-500,-27,284") == (-500, -27, 284)


@pytest.mark.parametrize(
    ("parse", "value", "cause"),
    [
        (year_span, "0-800", "no year 0"),
        (year_span, "1901-54", "a first and a last year"),
        (year_list, "-27,0", "no year 0"),
        (year_list, "-27,-500", "rising years"),
    ],
)
def test_bad_years_in_a_flag(parse, value, cause):
    with pytest.raises(click.BadParameter, match=cause):
        parse(None, None, value)


def test_dates_bce_are_written_bare_and_formulas_are_not():
    dates = ["-0043-03-15", "-50--46", "-3-2", "-0043?"]
    formulas = ["-1+A1", "-2-cmd|x", "-1-1\t=A1", "--1", "+1-1", "=1-1"]
    out = io.StringIO()
    write_csv([dates, formulas], out)
    assert out.getvalue().splitlines() == [",".join(dates), ",".join(f"'{f}" for f in formulas)]


def test_datelines_and_clues_are_shown_as_written_and_as_read(tmp_path):
    (path := tmp_path / "in.csv").write_text(
        'id,Postmark,docket,text\na,MY 4 70,/70,"Bath, May 3\nDear Ann"\nb,,,"June 19 \'87\nSir"\n'
    )
    assert run(path, "--datelines") == [
        "id,earliest,latest,words,dateline,dateline_date,Postmark,Postmark_date",
        "a,,,5,May 3,XXXX-05-03,MY 4 70,XX70-05-04",
        "b,,,4,June 19 '87,XX87-06-19,,",
    ]
    assert run(path, "--clue", "docket")[1].endswith(",/70,XX70-XX-XX")
