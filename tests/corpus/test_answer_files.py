import pytest

from docdater.chronology.days import Day
from docdater.chronology.interval import Interval
from docdater.chronology.timeline import Timeline
from docdater.corpus.collection import ReadOptions
from docdater.corpus.reading.answer_files import read_answer_file
from docdater.corpus.reading.submission import interval_of
from docdater.errors import InputError

OURS = "id,year,earliest,latest,period,five_years,edtf,warning"


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "answers.csv").write_text(text, encoding="utf-8")
        return read_answer_file(tmp_path / "answers.csv", ReadOptions(**options))

    return read


def test_our_own_answers_bce(read):
    rows = read(f"{OURS}\na,-44,-50,-40,Class1,-45--41,[-0049..-0039],\nb,2,-3,7,,-3-2,x,\n")
    assert rows["a"].labels == {"year": "-44", "period": "Class1", "five_years": "-45--41"}
    assert rows["b"].labels == {"year": "2", "five_years": "-3-2"}
    assert [row.date for row in rows.values()] == [Interval(-50, -40), Interval(-3, 7)]
    assert rows["a"].best is None


def test_our_own_answers_by_the_day_beside_the_catalogues_date(read):
    rows = read(
        f"{OURS},best_date,not_before,not_after,date\n"
        "a,-44,-45,-44,,,x,,-0043-03-15,-0044-12-01,-0043-06-30,see folder\n"
        "b,2,2,2,,,x,,0002-11-30,0002-11-30,0002-12-01,\n"
        "c,,,,,,,Empty,,,,1900\n"
    )
    assert rows["a"].date.days == (Day(-45, 12, 1), Day(-44, 6, 30))
    assert rows["b"].date.not_before == Day(2, 11, 30)
    assert [row.best for row in rows.values()] == [Day(-44, 3, 15), Day(2, 11, 30), None]
    assert rows["c"].date.undated


def test_best_date_must_be_a_day(read):
    with pytest.raises(InputError, match="row 2: '1902' under 'best_date' is no day"):
        read("id,year,best_date\na,1902,1902\n")


def test_gold_keeps_its_days_and_follows_the_options(read):
    rows = read("id,sent\na,04/03/1923\n", date_column="sent", date_order="mdy")
    assert rows["a"].date.days == (Day(1923, 4, 3),) * 2
    assert read("id,year\na,7\n", date_column="sent")["a"].date == Interval(7, 7)


def test_a_label_file_with_early_years(read):
    rows = read("Run\t2\tfinal\na\t7\nb.txt\t-48\t-50--46\nc.txt\t-3-2\tClass1\n")
    timeline = Timeline(1, 100, (1,))
    assert rows["a"].labels == {"year": "7"}
    assert interval_of(rows["b"].labels, timeline) == Interval(-48, -48)
    assert interval_of({"five_years": rows["c"].labels["five_years"]}, timeline) == Interval(-3, 2)


@pytest.mark.parametrize("label", ["0", "1901-05", "1-2"])
def test_what_is_no_class_name(read, label):
    with pytest.raises(InputError, match=f"unknown label '{label}'"):
        read(f"a.txt\t{label}\n")
