from dataclasses import replace

import pytest
from made_up_letters import undated
from review_projects import DATED, OPEN, add, decide, read, rows, write_letters, zipped

from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError
from docdater.review import additions, listing, uploads
from docdater.review.choices import ReadingChoices
from docdater.review.decisions import teaching
from docdater.review.errors import LimitError, MissingError
from docdater.review.viewing import scan_path

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/>
<text><body><pb facs="{}"/><p>Dear friend</p></body></text></TEI>"""


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_a_zip_brings_its_texts_and_their_inventory(empty):
    files = {
        "box/Brief\u00a01.txt": "one",
        "box/2.txt": "two",
        "box/addresses.csv": "name,town\nAnn,Leeds\n",
        "box/list.csv": "file;date\nBrief\u00a01.txt;ca. 1905\n2.txt;\n",
        "__MACOSX/box/._2.txt": "litter",
    }
    add(empty, "box.zip", zipped(files))
    summary = read(empty)
    assert [(row["catalogue"], row["status"]) for row in rows(empty, sort="status").values()] == [
        ("", "undated"),
        ("ca. 1905", "vague"),
    ]
    assert "Not read: 1 file, 'box/addresses.csv'" in summary["notices"]
    assert not [
        line for line in summary["notices"] if "--labels" in line or str(empty.folder) in line
    ]


def test_a_table_of_texts_takes_its_dates_from_another(empty):
    add(empty, "texts.csv", "id,text\na,one\nb,two\n")
    add(empty, "dates.csv", "id,date\na,1901\nb,\n")
    read(empty)
    assert {id_: row["catalogue"] for id_, row in rows(empty).items()} == {"a": "1901", "b": ""}


def test_bad_rows_are_listed_and_the_rest_is_read(empty):
    add(empty, "t.csv", "id,date,text\na,1901,one\nb,31 February 1901,two\nc,,three\n")
    summary = read(empty)
    assert list(rows(empty)) == ["a", "c"]
    assert summary["badCount"] == 1
    assert summary["bad"][0].startswith("t.csv, row 3")


def test_the_user_can_choose_the_columns(empty):
    add(empty, "t.csv", "Stück,Entstehung,Abschrift\na,1901,one\n")
    with pytest.raises(InputError, match="--text-column"):
        read(empty)
    assert empty.setting("offered")["tables"][0]["columns"] == ["Stück", "Entstehung", "Abschrift"]
    options = ReadOptions(id_column="Stück", date_column="Entstehung", text_column="Abschrift")
    read(empty, ReadingChoices(files=False, tables=("t.csv",), options=options))
    add(empty, "t.csv", "Stück,Entstehung,Abschrift\na,1902,one\n")
    read(empty)
    assert rows(empty)["a"]["catalogue"] == "1902"


def test_reading_again_keeps_decisions_and_flags_a_changed_text(untrained):
    for id_ in ("U0", "U1", "U2"):
        decide(untrained, id_)
    before = rows(untrained, show="decided")
    changed, rewrapped, _, *rest = undated(OPEN)
    again = [replace(changed, text="Quite another text")]
    again += [replace(rewrapped, text=rewrapped.text.replace(" ", "  ")), *rest, *DATED]
    write_letters(untrained.sources / "letters.csv", again)
    assert read(untrained)["changes"] == {"added": 0, "removed": 1, "changed": 1}
    assert list(rows(untrained, show="changed")) == ["U0"]
    with untrained.reading() as database:
        assert list(teaching(database)[0]) == ["U1"]
        assert listing.counts(database)["gone"] == 1
    write_letters(untrained.sources / "letters.csv")
    read(untrained)
    assert rows(untrained, show="decided") == before


def test_a_reading_that_fails_leaves_the_documents(untrained):
    before = rows(untrained)
    (untrained.sources / "letters.csv").write_bytes(b"")
    with pytest.raises(InputError, match=r"letters\.csv"):
        read(untrained)
    assert rows(untrained) == before


@pytest.mark.parametrize(
    "name", ["../a.txt", "/a.txt", "b/../../a.txt", "C:a.txt", "..\\a", "", "a\0"]
)
def test_no_name_leads_out_of_the_project(empty, name):
    for act in (lambda: add(empty, name, "text"), lambda: additions.remove_source(empty, name)):
        with pytest.raises(InputError, match="no name of a file within the project"):
            act()


def test_no_member_of_a_zip_lands_outside_its_folder(empty, tmp_path):
    add(empty, "box.zip", zipped({"../../up.txt": "one", "/root.txt": "two"}))
    assert files_in(tmp_path) == {
        "empty/project.sqlite",
        "empty/sources/box/up.txt",
        "empty/sources/box/root.txt",
    }


def test_a_table_cannot_name_a_file_outside_the_project(empty, tmp_path):
    (tmp_path / "private.txt").write_text("secret")
    add(empty, "t.csv", "file,date\n../../private.txt,1901\n")
    with pytest.raises(InputError, match="outside the project"):
        read(empty)
    assert not rows(empty)


def test_a_damaged_zip_adds_nothing(empty):
    whole = zipped({"a.txt": "one", "b.txt": "two " * 500})
    at = whole.index(b"b.txt") + 8
    for content in (whole[:40], whole[:at] + b"\xff\xff" + whole[at + 2 :]):
        with pytest.raises(InputError, match=r"^box\.zip.*cannot be read"):
            add(empty, "box.zip", content)
    assert files_in(empty.folder) == {"project.sqlite"}


def test_uploads_have_limits(empty, monkeypatch):
    with pytest.raises(LimitError, match="past the limit of 2,000 MB"):
        uploads.check_upload(empty, "a.zip", uploads.MAX_FILE + 1)
    monkeypatch.setattr(uploads, "MAX_ZIP_FILES", 1)
    with pytest.raises(LimitError, match="holds 2 files, past the limit of 1"):
        add(empty, "a.zip", zipped({"a.txt": "one", "b.txt": "two"}))


def test_scans_are_found_only_among_the_sources(empty, tmp_path):
    (tmp_path / "private.png").write_bytes(b"image")
    for name in ("images/p1.png", "beside.jpg"):
        add(empty, name, b"image")
    add(empty, "named.xml", TEI.format("images/p1.png"))
    add(empty, "beside.txt", "Dear friend")
    add(empty, "outside.xml", TEI.format("../../private.png"))
    assert read(empty)["notices"] == []
    assert scan_path(empty, "named.xml", 0) == empty.sources / "images/p1.png"
    assert scan_path(empty, "beside.txt", 0) == empty.sources / "beside.jpg"
    with pytest.raises(MissingError, match="not among the sources"):
        scan_path(empty, "outside.xml", 0)
