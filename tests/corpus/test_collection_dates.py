import os
import tracemalloc
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from docdater.chronology.interval import Interval
from docdater.corpus.collection import ReadOptions, iter_documents
from docdater.corpus.reading.spool import spooled
from docdater.errors import InputError


def days(document):
    first, last = document.date.days
    return str(first) if first and first == last else f"{first or ''}/{last or ''}"


@pytest.fixture
def notes():
    return []


@pytest.fixture
def read(tmp_path, notes):
    """Read a table whose rows are given without their text."""

    def read(*rows, header="date", **options):
        lines = [f"{header},text", *(f"{row},x" for row in rows)]
        (tmp_path / "t.csv").write_text("\n".join(lines), encoding="utf-8")
        found = list(
            iter_documents([tmp_path / "t.csv"], None, ReadOptions(**options), notes.append)
        )
        del notes[0]
        return found

    return read


@pytest.mark.parametrize(
    ("ambiguous", "other", "expected"),
    [
        ("04/03/1923", "25/03/1923", "1923-03-04"),
        ("04/03/1923", "03/25/1923", "1923-04-03"),
        ("1901-12", "1923-03", "1901-12-01/1901-12-31"),
        ("1901-12", "1923-03-12", "1901-12-01/1901-12-31"),
        ("1901-12", "1914-18", "1901-01-01/1912-12-31"),
    ],
)
def test_another_row_settles_a_date_from_above_or_far_below(
    read, notes, ambiguous, other, expected
):
    assert days(read(other, ambiguous)[1]) == expected
    notes.clear()
    documents = read(ambiguous, *["1900"] * 100, ambiguous, other)
    assert [document.id for document in documents] == [str(n) for n in range(1, 104)]
    assert days(documents[0]) == days(documents[101]) == expected
    [note] = notes
    assert f"{other!r} in row 104" in note


@pytest.mark.parametrize(
    ("rows", "expected", "option"),
    [
        (["04/03/1923", "05/06/1923", "25.03.1923"], "1923-03-04/1923-04-03", "--date-order"),
        (["04/03/1923", "25/03/1923", "03/25/1923"], "1923-03-04/1923-04-03", "--date-order"),
        (["1901-12", "1902-11"], "1901-01-01/1912-12-31", "--date-tail"),
        (["1901-12", "1923-03", "1914-18"], "1901-01-01/1912-12-31", "--date-tail"),
        (["1904/05", "1923-03-12"], "1904-01-01/1905-12-31", "--date-tail"),
    ],
)
def test_an_unsettled_date_holds_both_readings_and_names_the_option(
    read, notes, rows, expected, option
):
    assert days(read(*rows)[0]) == expected
    [note] = notes
    assert "t.csv, row 2" in note
    assert option in note


def test_options_win_over_other_rows_without_a_word(read, notes):
    documents = read("04/03/1923", "25/03/1923", "1901-12", date_order="mdy", date_tail="month")
    assert list(map(days, documents)) == ["1923-04-03", "1923-03-25", "1901-12-01/1901-12-31"]
    assert not notes


def test_an_inventorys_rows_settle_each_other_even_without_a_file(tmp_path):
    (tmp_path / "a.txt").write_text("x")
    (tmp_path / "list.csv").write_text("id,date\na,04/03/1923\nlost,03/25/1923\n")
    [document] = iter_documents([tmp_path / "a.txt"], tmp_path / "list.csv")
    assert days(document) == "1923-04-03"


def test_a_fault_that_ends_the_table_is_not_lost_in_looking_ahead(read):
    with pytest.raises(InputError, match="quotation mark"):
        read("04/03/1923", *["1900"] * 50, '"open', skip_invalid=True)


def test_looking_ahead_does_not_hold_the_table(tmp_path):
    rows = [f"04/03/1923,{'parole ' * 1000}\n"] * 1500
    (tmp_path / "t.csv").write_text("".join(["date,text\n", "1900,x\n", *rows, "25/03/1923,x\n"]))
    documents = iter_documents([tmp_path / "t.csv"])
    next(documents)
    tracemalloc.start()
    found = set(map(days, documents))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == {"1923-03-04", "1923-03-25"}
    assert peak < 3_000_000


@pytest.mark.parametrize(
    ("cell", "expected", "said"),
    [
        ("1819-05-31/1819-01-06", "1819-01-01/1819-12-31", "only its year is kept"),
        ("03.25.1923", "1923-03-25", "has the month first"),
        ("-44", "-0043-01-01/-0043-12-31", "as 44 BCE"),
    ],
)
def test_an_odd_date_is_read_with_one_message(read, notes, cell, expected, said):
    assert days(read(cell, cell)[0]) == expected
    [note] = notes
    assert said in note


def test_numbers_under_earliest_and_latest(read):
    rows = ["-44,-44.0", "−250,7", "-1200,", ",-1", "850,1900", "-0043-03-15,14"]
    documents = read(*rows, header="earliest,latest")
    assert [(one.date.earliest, one.date.latest) for one in documents] == [
        *((-44, -44), (-250, 7), (-1200, None), (None, -1), (850, 1900), (-44, 14))
    ]
    assert days(documents[-1]) == "-0043-03-15/0014-12-31"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("0,14", "there is no year 0; write -1"),
        ("100,44", "the date from '100' to '44' ends before it starts.*minus"),
        ("1.000,1200", "the date '1.000'"),
    ],
)
def test_a_bad_pair_of_years(read, row, cause):
    with pytest.raises(InputError, match=f"t.csv, row 2: {cause}"):
        read(row, header="earliest,latest")


def test_days_beside_years_are_kept_and_must_agree(read):
    header = "earliest,latest,not_before,not_after,inferred"
    first, second = read("1887,1887,1887-11-04,1887-11-06,true", "1887,1888,,,false", header=header)
    assert (days(first), first.date.inferred) == ("1887-11-04/1887-11-06", True)
    assert (days(second), second.date.inferred) == ("1887-01-01/1888-12-31", False)
    with pytest.raises(
        InputError, match=r"row 2: its days \(1887\) lie outside its years \(1890\)"
    ):
        read("1890,1890,1887-11-04,1887-11-06,", header=header)


@pytest.mark.parametrize("header", ["date", "year"])
def test_a_short_year_needs_early_company_or_the_option(read, header):
    assert read("79", "44 BC", header=header)[0].date == Interval(79, 79)
    assert read("850", "1010", header=header)[0].date == Interval(850, 850)
    assert read("79", "1887", header=header, short_years=True)[0].date == Interval(79, 79)
    for rows in (["79", "80"], ["887", "1887"], ["87", "44 BC", "1887"]):
        with pytest.raises(InputError, match=r"row 2: .*--short-years"):
            read(*rows, header=header)


def test_a_year_column_counts_no_year_0_and_a_date_column_does(read):
    assert read("-1200", header="year")[0].date == Interval(-1200, -1200)
    assert read("-1200", header="date")[0].date == Interval(-1201, -1201)


def test_the_calendar_is_the_collections(read):
    documents = read("1900-02-29", "14 Feb 1721 N.S.", calendar="julian")
    assert list(map(days, documents)) == ["1900-02-29", "1721-02-03"]
    with pytest.raises(InputError, match=r"row 2: .*--calendar julian"):
        read("1900-02-29")


def test_typed_cells_keep_the_days_that_they_show(tmp_path):
    workbook = openpyxl.Workbook()
    for value in ["date", datetime(1923, 3, 4, 9, 30), date(1923, 3, 1), date(1901, 12, 1)]:
        workbook.active.append([value, "text"])
    workbook.active["A4"].number_format = "mmm-yy"
    workbook.save(tmp_path / "t.xlsx")
    assert list(map(days, iter_documents([tmp_path / "t.xlsx"]))) == [
        *("1923-03-04", "1923-03-01", "1901-12-01/1901-12-31")
    ]
    for value in (date(1687, 3, 4), datetime(1687, 3, 4, 9, 30)):
        pq.write_table(pa.table({"date": [value], "text": ["x"]}), tmp_path / "t.parquet")
        assert list(map(days, iter_documents([tmp_path / "t.parquet"]))) == ["1687-03-04"]


def test_the_spool_carries_days(read):
    documents = read("[15 March 44 BC]", "after 4 Nov 1887", "")
    with spooled(documents) as spool:
        assert [(days(one), one.date.inferred) for one in spool] == [
            *(("-0043-03-15", True), ("1887-11-04/", False), ("/", False))
        ]


def tei(tmp_path, attributes, text=""):
    header = f"<sourceDesc><origDate {attributes}>{text}</origDate></sourceDesc>"
    path = tmp_path / "a.xml"
    path.write_text(f"<TEI><teiHeader>{header}</teiHeader><text><body><p>x</p></body></text></TEI>")
    return next(iter_documents([path]))


@pytest.mark.parametrize(
    ("attributes", "text", "expected"),
    [
        ('when="1901-12"', "", "1901-12-01/1901-12-31"),
        ('when="1887-11-04+01:00"', "", "1887-11-04"),
        ('from="1901-02" to="1901-12-24"', "", "1901-02-01/1901-12-24"),
        ('when="-0044-03-15"', "", "-0043-03-15"),
        ('when-iso="-0043-03-15"', "", "-0043-03-15"),
        ('when="-0001"', "", "0000-01-01/0000-12-31"),
        ('when-iso="0000"', "", "0000-01-01/0000-12-31"),
        ('when="-1887"', "", "-1886-01-01/-1886-12-31"),
        ('notBefore="-0027" notAfter="0014"', "", "-0026-01-01/0014-12-31"),
        ('notAfter="-0027"', "", "/-0026-12-31"),
        ('notBefore="-0027"', "", "-0026-01-01/"),
        ('when="0000"', "", "/"),
        ('notBefore-custom="-0200" notAfter-custom="-0101"', "?", "-0199-01-01/-0100-12-31"),
        ('notBefore-custom="0112" datingMethod="#julian"', "112 AD", "0112-01-01/0112-12-31"),
        ('notBefore-custom="0112" datingMethod="#julian"', "after 112", "0112-01-01/"),
        ('when-custom="1688-06-10" datingMethod="#julian"', "", "1688-06-20"),
        ('when-custom="1300" datingMethod="#hijri"', "1883", "1883-01-01/1883-12-31"),
    ],
)
def test_tei_attributes_have_their_own_rules(tmp_path, attributes, text, expected):
    assert days(tei(tmp_path, attributes, text)) == expected


def test_tei_has_no_year_0(tmp_path):
    with pytest.raises(InputError, match=r"a\.xml: when=.* write -0001 for 1 BCE"):
        tei(tmp_path, 'when="0000-03-15"')


def test_brackets_in_a_tei_dates_text_make_it_inferred(tmp_path):
    assert tei(tmp_path, 'when="1859-11-18"', "18 Nov [1859]").date.inferred
    assert not tei(tmp_path, 'when="1859-11-18"', "18 [Nov] 1859").date.inferred


@pytest.mark.parametrize(
    ("name", "dated", "earliest"),
    [("papyri.csv", 389, -250), ("jeanpaul/train.csv", 3682, 1780), ("tei/edh.zip", 60, -27)],
)
def test_published_corpora_need_no_option(name, dated, earliest):
    folder = os.environ.get("DOCDATER_TEST_DATA")
    if not folder:
        pytest.skip("DOCDATER_TEST_DATA does not name the folder that holds corpora/")
    dates = [one.date for one in iter_documents([Path(folder) / "corpora" / name])]
    starts = [one.earliest for one in dates if one.earliest and one.latest]
    assert (len(starts), min(starts)) == (dated, earliest)
