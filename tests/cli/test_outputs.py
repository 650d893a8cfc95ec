import csv
import io
import os
import shutil
from pathlib import Path

import made_up
import openpyxl
import pytest

from docdater import api

TEXT = made_up.documents(20)[19].text


@pytest.fixture
def archive(workplace, dater_file):
    Path("texts").mkdir()
    Path("texts/a.txt").write_text(TEXT)
    Path("texts/list.csv").write_text("Busta,Annotazioni\n1,fragile\n")
    Path("texts/inventory.csv").write_text("id,date\na,1920\n")
    shutil.copy("texts/inventory.csv", "inventory.csv")
    for name in ("other.docdater", "model.csv"):
        shutil.copy(dater_file, name)
    Path("locked.csv").touch(0o444)
    Path("thesis.tex").write_text("Chapter 1")
    return workplace


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("--out texts/inventory.csv", "is not a table of docdater's answers"),
        ("--out texts/list.csv", "is not a table of docdater's answers"),
        ("--out inventory.csv", "is not a table of docdater's answers"),
        ("--out model.csv", "is not a table of docdater's answers"),
        ("--format csv --out thesis.tex", "is not a table of docdater's answers"),
        ("--report other.docdater", "is not a report"),
        ("--report inventory.csv", "is not a report"),
        ("--out locked.csv", "read-only"),
    ],
)
def test_other_work_is_not_replaced(docdater, dater_file, archive, output, message):
    path = Path(output.split()[-1])
    before = path.read_bytes()
    assert message in docdater("predict", dater_file, "texts", *output.split(), fails=True).stderr
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "output",
    [
        "--out texts/dates.csv",
        "--out texts/dates.xlsx",
        "--out dates.jsonl",
        "--out dates.tsv",
        "--format csv --out dates.out",
        "--report evidence",
    ],
)
def test_an_earlier_output_is_replaced(docdater, dater_file, archive, output):
    docdater("predict", dater_file, "texts", *output.split())
    before = Path(output.split()[-1]).read_bytes()
    Path("texts/b.txt").write_text(TEXT)
    docdater("predict", dater_file, "texts", *output.split())
    assert Path(output.split()[-1]).read_bytes() != before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_retrained_model_stays_private(docdater, archive):
    Path("other.docdater").chmod(0o600)
    table = made_up.write_table(Path("in.csv"), made_up.documents(30))
    docdater("train", table, "--language=en", "--model=baseline", "--out=other.docdater")
    assert api.load("other.docdater").name == "baseline"
    assert Path("other.docdater").stat().st_mode & 0o777 == 0o600


def test_a_submission_has_every_label_for_an_empty_text(docdater, dater_file, workplace):
    table = made_up.write_table(Path("in.csv"), [("blank", "", ""), ("full", "", TEXT)])
    done = docdater("predict", dater_file, table, "--format=dadoeval")
    blank, full = csv.reader(io.StringIO(done.stdout), delimiter="\t")
    assert (blank, len(full)) == (["blank", "1901", "Class1", "1901-1905"], 4)
    assert "commonest training labels: 'blank'" in done.stderr


def test_a_workbook_keeps_a_cell_or_says_what_it_lost(docdater, dater_file, workplace):
    notes = {
        "scan_x1923_a": "_x000D_x0041_",
        "odd": "a\uffffb",
        "long": "ab" + "\U0001d504" * 20_000,
    }
    rows = [(id_, TEXT, note) for id_, note in notes.items()]
    table = made_up.write_table(Path("in.csv"), rows, ("id", "text", "note"))
    said = docdater("predict", dater_file, table, "--keep", "--out=out.xlsx").stderr
    assert "became U+FFFD, in 'I3'" in said
    assert "cut off, in 'I4'" in said
    kept = notes | {"odd": "a\ufffdb", "long": notes["long"][:16_384]}
    cells = list(openpyxl.load_workbook("out.xlsx").active.values)[1:]
    assert {row[0]: row[-1] for row in cells} == kept
    # This reader decodes _x1923_, as Excel does.
    reread = api.read("out.xlsx", options=api.ReadOptions(text_column="note", date_column="year"))
    assert {one.id: one.text for one in reread} == kept
