"""Decisions into tables and inventories."""

import json
from zipfile import ZipFile

import odfdo
import openpyxl
import pyarrow as pa
import pytest
from pyarrow.parquet import read_table, write_table
from python_calamine import CalamineWorkbook

from docdater.corpus.writing import MODEL_RESP, Decision

NOTE = '=HYPERLINK("x"); é,\nsee'
DECISIONS = [
    Decision("a", "Dec 1901", "high", "Ada", NOTE),
    Decision("c.txt", "100-44 BC", resp=MODEL_RESP),
]
NEW = ["decided_date", "decided_cert", "decided_resp", "decided_note"]


def check(read):
    a, b, c = read.values()
    assert [str(day) for day in a.date.days] == ["1901-12-01", "1901-12-31"]
    assert [str(one.date) for one in (b, c)] == ["1835", "100-44 BCE"]
    assert [one.date.inferred for one in (a, b, c)] == [True, False, True]
    assert [one.dated_by_model for one in (a, b, c)] == [False, False, True]


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "cp1252", "utf-16-be", "utf-16-le"])
@pytest.mark.parametrize(("separator", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_a_csv_only_gains_cells(tmp_path, applied, texts, codec, separator, end):
    def saved(*lines):
        text = end.join(lines).replace("|", separator)
        return ("\ufeff" * codec.startswith("utf-16") + text).encode(codec)

    title, rows = "Città", ["id|date|title", 'a| "1800"|"x|""y""\nz"', "", "b|1835"]
    (tmp_path / "list.csv").write_bytes(saved(title, *rows))
    check(applied(DECISIONS, texts, labels="list.csv"))
    assert (tmp_path / "out/list.csv").read_bytes() == saved(
        title,
        "|".join([rows[0], *NEW]),
        rows[1] + '|1901-12-01/1901-12-31|high|Ada|"\'=HYPERLINK(""x""); é,',
        'see"',
        "",
        "b|1835|||||",
        "c.txt|||'-0099/-0043||#docdater|",
        "",
    )
    check(applied(DECISIONS, "out/texts", labels="out/list.csv", out="again"))
    assert (tmp_path / "again/list.csv").read_bytes() == (tmp_path / "out/list.csv").read_bytes()


@pytest.mark.parametrize(
    ("source", "cells"),
    [
        ('"id","When","text"\n"a","1800","x"\n', '"x","1859","","","p\tq"\n'),
        ('id\tWhen\ttext\na\t1800\t"Sir, he said\n', "he said\t1859\t\t\tp q\n"),
        ("sep=;\nid;When;text;\na;1800;x;;\n", 'x;;1859;;;"p\tq";\n'),
    ],
)
def test_new_cells_are_quoted_as_the_old_ones(tmp_path, applied, source, cells):
    (tmp_path / "t.csv").write_text(source)
    read = applied([Decision("a", "1859", note="p\tq")], "t.csv", date_column="When")
    assert str(read["a"].date) == "1859"
    assert (tmp_path / "out/t.csv").read_text().endswith(cells)


def test_a_bad_row_stays_bad_and_lost_letters_are_named(tmp_path, applied, notes):
    (tmp_path / "t.csv").write_bytes("id,text\na,é\nb,x,1700\n".encode("cp1252"))
    read = applied([Decision("a", "1859", note="α")], "t.csv", skip_invalid=True)
    assert list(read) == ["a"]
    assert any("cp1252 has no 'α'" in note for note in notes)


def test_json_lines_gain_keys(tmp_path, applied, texts):
    lines = ['{"id":"a", "n": 1.10, "more": {}} \r\n', '{"id":"b","date":1835}']
    (tmp_path / "list.jsonl").write_bytes("".join(lines).encode())
    check(applied(DECISIONS, texts, labels="list.jsonl"))
    check(applied(DECISIONS, texts, labels="out/list.jsonl", out="again"))
    a, b, _ = (tmp_path / "again/list.jsonl").read_text("utf-8").splitlines()
    assert (a[:31], a.count("decided_date"), b) == (lines[0][:31], 1, lines[1])
    assert json.loads(a)["decided_note"] == NOTE


def test_parquet_keeps_its_types(tmp_path, applied, texts):
    write_table(pa.table({"id": ["a", "b"], "year": [None, 1835]}), tmp_path / "list.parquet")
    check(applied(DECISIONS, texts, labels="list.parquet"))
    check(applied(DECISIONS, texts, labels="out/list.parquet", out="again"))
    copy = read_table(tmp_path / "again/list.parquet")
    assert (copy.column_names[2:], copy["year"].type) == (NEW, pa.int64())


def test_a_workbook_keeps_its_formulas_and_their_values(tmp_path, applied, texts):
    book = openpyxl.Workbook()
    book.active.append(["About"])
    sheet = book.create_sheet("List")
    for row in (["Title"], [], ["id", "date"], ["a", 1800], ["b", "=B4+35"]):
        sheet.append(row)
    sheet["D4"].number_format = "0.00"
    book.save(tmp_path / "bare.xlsx")
    with ZipFile(tmp_path / "bare.xlsx") as old, ZipFile(tmp_path / "list.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"<v></v>", b"<v>1835</v>"))
    check(applied(DECISIONS, texts, labels="list.xlsx"))
    check(applied(DECISIONS, texts, labels="out/list.xlsx", out="again"))
    copy = openpyxl.load_workbook(tmp_path / "again/list.xlsx")
    rows = list(copy["List"].values)
    assert (copy.sheetnames, list(rows[2][2:]), rows[4][1]) == (["Sheet", "List"], NEW, "=B4+35")
    assert (copy["List"]["F4"].value, copy["List"]["F4"].data_type) == (NOTE, "s")


def test_an_open_document_sheet_keeps_its_cells(tmp_path, applied, texts):
    document, sheet = odfdo.Document("spreadsheet"), odfdo.Table("List")
    sheet.set_values([["id", "date"], ["a", 1800], ["b", 1835]])
    sheet.append_row(odfdo.Row(2, repeated=100_000))
    document.body.clear()
    document.body.append(sheet)
    document.save(tmp_path / "list.ods")
    check(applied(DECISIONS, texts, labels="list.ods"))
    rows = CalamineWorkbook.from_path(tmp_path / "out/list.ods").get_sheet_by_index(0).to_python()
    assert len(rows) == 4
    assert rows[1] == ["a", 1800, "1901-12-01/1901-12-31", "high", "Ada", NOTE]


def test_the_files_that_a_table_names_are_copied(tmp_path, applied, texts):
    (tmp_path / "d.xml").write_text("<TEI><text><body><p>Sir</p></body></text></TEI>")
    (tmp_path / "t.csv").write_text("id,file\n1,texts/a.txt\n2,d.xml\n3,texts\n")
    read = applied([Decision("1", "1801"), Decision("2", "1802")], "t.csv")
    assert [str(one.date) for one in read.values()] == ["1801", "1802", "undated"]
    assert 'when="1802"' in (tmp_path / "out/d.xml").read_text()


def test_plain_texts_get_an_inventory(tmp_path, applied, texts):
    read = applied([Decision("a.txt", "1801", resp=MODEL_RESP), Decision("b.txt", "1802")], texts)
    assert [(str(one.date), one.dated_by_model) for one in read.values()] == [
        ("1801", True),
        ("1802", False),
        ("undated", False),
    ]
