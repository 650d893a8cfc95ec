import csv
import io
import json
import subprocess
import sys
import tracemalloc
from datetime import datetime

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from docdater.chronology.interval import Interval
from docdater.corpus.collection import ReadOptions, iter_documents
from docdater.corpus.reading import limits
from docdater.corpus.reading.decoding import decode
from docdater.corpus.reading.tables import read_rows
from docdater.errors import InputError

HEADER = ["id", "date", "text"]
ROWS = [
    ["007", "1887-11-04", "La città è più bella, dicono; sarà vero?"],
    ["008", "1861-1865", 'Grüße aus Graz.\nEr sagte "ja", später.'],
    ["009", "", ""],
]
CLEAN = [
    ("007", Interval(1887, 1887), ROWS[0][2]),
    ("008", Interval(1861, 1865), ROWS[1][2]),
    ("009", Interval(), ""),
]


def read(path, notes=None, **options):
    notify = (notes if notes is not None else []).append
    documents = iter_documents([path], None, ReadOptions(**options), notify)
    return [(document.id, document.date, document.text) for document in documents]


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.fixture
def table(tmp_path):
    def write(text, name="table.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_separators_encodings_titles_and_blank_rows(table, separator, encoding):
    rows = [["Fondo Rossi, carteggio"], ["Data:", "2020"], [], HEADER, ROWS[0], [""] * 3, *ROWS[1:]]
    assert read(table(delimited(rows, separator), encoding=encoding)) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "è", "Sì", "città", "Öl", "Grüße", "»Ja« – „nein“", "€ 5", "OTTO ü"]
)
def test_short_texts_are_decoded(text, encoding):
    assert decode(text.encode(encoding)).text == text


def test_an_accent_far_into_a_file_decides_its_encoding(table):
    text = "word " * 240_000 + "città."
    assert decode(text.encode("cp1252")).text == text
    path = table(delimited([HEADER, ["a", "", text]]), encoding="cp1252")
    assert read(path) == [("a", Interval(), text)]


def test_a_stray_nul_is_dropped_and_utf16_without_its_mark_is_refused(table):
    assert read(table("id,text\na\0,città\0\n")) == [("a", Interval(), "città")]
    with pytest.raises(InputError, match="UTF-16 with a BOM"):
        read(table("id,text\na,ciao “amico”\n", encoding="utf-16-le"))


def test_excels_separator_line_and_a_repeated_header(table):
    assert read(table("sep=;\r\n" + delimited([HEADER, ROWS[0], HEADER, *ROWS[1:]], ";"))) == CLEAN


def test_a_tsv_without_quoting_keeps_its_quotation_marks(table):
    path = table('id\ttext\na\t"Ja", sagte er\nb\t"Nein\n', "table.tsv")
    assert [text for _, _, text in read(path)] == ['"Ja", sagte er', '"Nein']


def test_a_workbook_gives_what_its_cells_show(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet("Letters")
    for row in [["Inventory"], [], HEADER, [7, datetime(1923, 3, 12), "a"], [8.0, 1924.0, "b"]]:
        sheet.append(row)
    sheet.append([9, None, "c"])
    sheet["A4"].number_format = "000"
    sheet.merge_cells("B5:B6")
    workbook.save(tmp_path / "table.xlsx")
    notes = []
    assert read(tmp_path / "table.xlsx", notes) == [
        ("007", Interval(1923, 1923), "a"),
        ("8", Interval(1924, 1924), "b"),
        ("9", Interval(1924, 1924), "c"),
    ]
    assert "read the sheet 'Letters' and passed over 'Sheet'" in notes[0]


def test_json_lines_keep_numbers_as_typed_and_find_late_keys(table):
    path = table(
        '{"id": 1.10, "text": "a"}\n\n{"id": "007", "text": null, "year": 1887}', "t.jsonl"
    )
    assert read(path) == [("1.10", Interval(), "a"), ("007", Interval(1887, 1887), "")]


def test_parquet_with_typed_columns(tmp_path):
    columns = {"id": [1, 2], "year": [1887.0, float("nan")], "text": ["a", None]}
    pq.write_table(pa.table(columns), tmp_path / "t.parquet")
    assert read(tmp_path / "t.parquet") == [("1", Interval(1887, 1887), "a"), ("2", Interval(), "")]


@pytest.mark.parametrize(
    "header",
    [
        ["ID", " Date ", "TEXT"],
        ["Segnatura", "Data (gg/mm/aaaa)", "Trascrizione"],
        ["Signatur", "Datierung", "Volltext"],
        ["doc_id", "Jahr", "Content"],
    ],
)
def test_usual_column_names(table, header):
    assert read(table(delimited([header, *ROWS]))) == CLEAN


def test_named_columns_win_and_the_rest_is_kept(table):
    path = table("key,when,date,words,Box\nx,ca. 1887,2020,ciao, 03\n")
    options = ReadOptions("KEY", "when", "words", "box", date_margin=1)
    [document] = iter_documents([path], None, options)
    assert (document.id, document.text, document.group) == ("x", "ciao", "03")
    assert document.date == Interval(1886, 1888)
    assert document.extra == {"when": "ca. 1887", "date": "2020", "Box": "03"}
    assert document.source == f"{path}, row 2"


def test_a_date_column_is_preferred_and_rows_are_numbered(table):
    notes = []
    path = table("year,date,text\n1800,1887,a\n\n1800,,b\n")
    assert read(path, notes) == [("1", Interval(1887, 1887), "a"), ("2", Interval(1800, 1800), "b")]
    assert "date from 'date' or else 'year', text from 'text'; found no id column" in notes[0]
    assert "row 2: its date columns give 1887 and 1800" in notes[1]


def test_first_and_last_date_in_two_columns(table):
    path = table("earliest,latest,text\n1861,1865-04-15,a\n,1865,b\n1861,,c\n,,d\n")
    assert [date for _, date, _ in read(path)] == [
        Interval(1861, 1865),
        Interval(None, 1865),
        Interval(1861, None),
        Interval(),
    ]


def test_a_lone_text_column_is_undated_and_said_to_be(table):
    notes = []
    assert read(table("text\nuno; due\n"), notes) == [("1", Interval(), "uno; due")]
    assert "no date column" in notes[0]


BAD = "id,date,text\na,1887,x\nb,soon,x\na,1888,x\nc,1889,x,y\nrest of a line\nd,1890,x\n"


def test_all_bad_rows_are_raised_together(table):
    pattern = (
        r"(?s)4 rows.*row 3: the date 'soon'.*row 4: the id 'a' is also that of .*row 2"
        r".*row 5: it has 4 cells.*row 6: it has one cell.*--skip-invalid"
    )
    with pytest.raises(InputError, match=pattern):
        read(table(BAD))


def test_skip_invalid_lists_what_it_leaves_out(table):
    notes = []
    assert [key for key, _, _ in read(table(BAD), notes, skip_invalid=True)] == ["a", "d"]
    assert sum(note.startswith("Left out") for note in notes) == 4


def test_the_list_of_bad_rows_is_bounded(table):
    with pytest.raises(InputError, match="and 400 more") as raised:
        read(table("date,text\n" + "soon,x\n" * 500))
    assert len(str(raised.value).splitlines()) == 103


def test_an_overlong_text_is_one_bad_row(table, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT", limits.MB // 10)
    with pytest.raises(InputError, match=r"row 2: its text is 0\.2 MB, past the limit of 0\.1 MB"):
        read(table("text\n" + "x" * 200_000))


@pytest.mark.parametrize(
    ("name", "text", "options", "cause"),
    [
        ("t.csv", "", {}, "it is empty"),
        ("t.csv", "id,text\n", {}, "no usable document"),
        ("t.csv", "a,1887\nb,1888\n", {}, "no header"),
        ("t.csv", "id,date\na,1887\n", {}, "no column holds the text.*--labels"),
        ("t.csv", "id,text\na,x\n", {"date_column": "when"}, "no column 'when'.*'id', 'text'"),
        ("t.csv", "date,Date,text\n1,2,x\n", {}, "'date', 'Date' have the same name"),
        ("t.csv", 'id,text\na,"open\nb,x\n', {}, "row 2: a quotation mark"),
        ("t.jsonl", '{"text": "a"}\n[1]\n', {}, "row 2: it is not one whole JSON object"),
        ("t.xlsx", "id,text\n", {}, "cannot be read as an Excel workbook"),
        ("t.parquet", "id,text\n", {}, "cannot be read as Parquet"),
        ("t.numbers", "", {}, "this kind of file cannot be read"),
    ],
)
def test_an_unusable_table_is_refused_with_the_cause(table, name, text, options, cause):
    with pytest.raises(InputError, match=cause):
        read(table(text, name), **options)


def test_rows_of_a_table_without_a_header(table):
    path = table("a, b.txt\t1902\tClass1\n\nc.txt\t1903\tClass1\n", "gold.tsv")
    assert list(read_rows(path)) == [
        (1, ["a, b.txt", "1902", "Class1"]),
        (3, ["c.txt", "1903", "Class1"]),
    ]


@pytest.mark.parametrize("name", ["t.csv", "t.jsonl", "t.parquet"])
def test_a_large_table_is_never_held_whole(tmp_path, name):
    records = [{"id": str(n), "text": "parole " * 1000} for n in range(2000)]
    path = tmp_path / name
    if name == "t.parquet":
        pq.write_table(pa.Table.from_pylist(records), path)
    elif name == "t.jsonl":
        path.write_text("\n".join(map(json.dumps, records)))
    else:
        path.write_text(delimited([["id", "text"], *(record.values() for record in records)]))
    documents = iter_documents([path])
    next(documents)
    tracemalloc.start()
    count = sum(1 for _ in documents)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1999
    assert peak < 7 * limits.MB


def test_reading_a_csv_loads_no_heavy_library(table):
    script = (
        "import sys, pathlib; from docdater.corpus.collection import iter_documents;"
        "list(iter_documents([pathlib.Path(sys.argv[1])]));"
        "print(*{'pandas', 'numpy', 'pyarrow', 'lxml', 'openpyxl', 'pypdf'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, table("text\nciao\n")]
    assert subprocess.run(command, capture_output=True, check=True).stdout.split() == []
