import unicodedata
import zipfile

import pytest

from docdater.corpus.collection import ReadOptions, input_files, iter_documents
from docdater.corpus.reading import limits
from docdater.errors import InputError

TEI = (
    "<TEI><teiHeader><profileDesc><creation><date>{}</date></creation></profileDesc></teiHeader>"
    "<text><body><p>x</p></body></text></TEI>"
)


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8", newline="")

    return write


@pytest.fixture
def notes():
    return []


@pytest.fixture
def read(tmp_path, notes):
    def read(*inputs, labels=None, **options):
        paths = [tmp_path / name for name in inputs]
        inventory = labels and tmp_path / labels
        return list(iter_documents(paths, inventory, ReadOptions(**options), notes.append))

    return read


def years(documents):
    return {document.id: document.date.earliest for document in documents}


def test_a_folder_is_read_in_natural_order_without_litter(write, read, notes):
    litter = [".DS_Store", "._2.txt", "~$2.docx", "Thumbs.db", "__MACOSX/2.txt", ".git/a.txt"]
    names = ["10.txt", "2.TXT", "box/1.txt", "scan.jpg", *litter]
    write({f"in/{name}": "a\u00a0b \r\nc" for name in names} | {"in/mets.xml": "<mets/>"})
    documents = read("in")
    assert [document.id for document in documents] == ["2.TXT", "10.txt", "box/1.txt"]
    assert documents[0].text == "a b\nc"
    assert "passed over 1 file: 'scan.jpg'" in notes[0]
    assert "<mets>" in notes[1]


def test_a_link_back_to_its_folder_is_followed_once(write, read, tmp_path):
    write({"in/a.txt": "x"})
    (tmp_path / "in/again").symlink_to(tmp_path / "in")
    assert list(years(read("in"))) == ["a.txt"]


def test_several_folders_keep_their_namesakes_apart(write, read):
    write({"one/a.txt": "x", "two/a.txt": "x"})
    assert list(years(read("one", "two", "one"))) == ["one/a.txt", "two/a.txt"]


@pytest.mark.parametrize(
    "name",
    [
        *("Box 1/Città.1.txt", "città.1", "CITTÀ.1.TXT", "box 1/città.1", "Città.1.tif"),
        *(r"C:\archive\in\Box 1\Città.1.txt", "./in/Box 1/Città.1.txt"),
    ],
)
def test_an_inventory_may_name_a_file_loosely(write, read, name):
    on_a_mac = unicodedata.normalize("NFD", "in/Box 1/Città.1.txt")
    write({on_a_mac: "x", "in/inventory.csv": f"id;date\n{name};1887\n"})
    assert years(read("in", labels="in/inventory.csv")) == {name: 1887}


def test_rows_and_files_without_a_partner_are_reported(write, read, notes):
    inventory = "Signatur,Datei,Datum,Ort\nMs 1,a,1887,Graz\nMs 2,gone,soon,Wien\n"
    write({"in/a.txt": "x", "in/b.txt": "x", "list.csv": inventory})
    documents = read("in", labels="list.csv", group_column="Ort")
    assert years(documents) == {"Ms 1": 1887, "b.txt": None}
    assert (documents[0].group, documents[0].extra["Ort"]) == ("Graz", "Graz")
    assert "1 row without a document: 'gone'" in notes[-2]
    assert "1 document without a row: 'b.txt'" in notes[-1]


def test_ids_name_the_files_where_the_file_column_names_photographs(write, read):
    write({"in/a.txt": "x", "list.csv": "id,file,date\na,IMG_1.jpg,1887\n"})
    assert years(read("in", labels="list.csv")) == {"a": 1887}


def test_namesakes_are_told_apart_by_their_folder(write, read):
    write({f"in/{name}": "x" for name in ("1.txt", "a/1.txt", "b/1.txt")})
    write({"list.csv": "id,date\nb/1,1888\na/1,1887\n1,1886\nc/1,1889\n"})
    assert years(read("in", labels="list.csv")) == {"1": 1886, "a/1": 1887, "b/1": 1888}


@pytest.mark.parametrize(
    ("inventory", "cause"),
    [
        ("id,date\n1,1887\n", "row 2: '1' fits 'a/1.txt', 'b/1.txt'"),
        ("id,date\na/1,1887\nA/1.txt,1888\n", "row 3: it describes 'a/1.txt', as does .*row 2"),
        ("id,date\na/1,soon\n", "list.csv, row 2: the date 'soon'"),
        ("id,date\nMs 7,1887\n", "no row matches a document.*'Ms 7'.*'a/1.txt'"),
        ("title,date\nx,1887\n", "no column says which document"),
    ],
)
def test_an_unclear_inventory_is_refused(write, read, inventory, cause):
    write({"in/a/1.txt": "x", "in/b/1.txt": "x", "list.csv": inventory})
    with pytest.raises(InputError, match=cause):
        read("in", labels="list.csv")


def test_the_inventorys_date_overrides_the_files(write, read):
    write({f"in/{name}.xml": TEI.format("1800") for name in "abc"} | {"in/d.xml": TEI.format("?!")})
    write({"list.csv": "id,date\na,1887\nb,\nc,s.d.\nd,1888\n"})
    assert years(read("in", labels="list.csv")) == {"a": 1887, "b": 1800, "c": None, "d": 1888}


def test_an_inventory_dates_a_table_by_id(write, read):
    write({"texts.csv": "id,text\n007,x\n7,y\n", "list.csv": "id,when\n007,1887\n"})
    assert years(read("texts.csv", labels="list.csv", date_column="when")) == {
        "007": 1887,
        "7": None,
    }


@pytest.mark.parametrize("column", ["file", "id", "text", "Vorlage"])
def test_a_table_may_name_its_files(write, read, tmp_path, column):
    table = f"{column},date\ntexts\\a.txt,1887\nB.TXT,1888\n"
    write({"in/texts/a.txt": "uno", "in/texts/b.txt": "due", "in/list.csv": table})
    assert [document.text for document in read("in/list.csv")] == ["uno", "due"]
    assert {path.name for path in input_files([tmp_path / "in/list.csv"])} == {
        *("list.csv", "a.txt", "b.txt")
    }


def test_a_named_file_that_is_missing_is_a_bad_row(write, read):
    write({"list.csv": "file,Inhalt\ngone.txt,a summary\n"})
    with pytest.raises(InputError, match=r"row 2: there is no file 'gone\.txt'"):
        read("list.csv")


def test_input_files_lists_a_folders_documents_and_the_inventory(write, tmp_path):
    write({"in/a.txt": "x", "in/earlier-output.csv": "x", "list.csv": "id\na\n"})
    found = input_files([tmp_path / "in"], tmp_path / "list.csv")
    assert {path.name for path in found} == {"in", "a.txt", "list.csv"}


def test_a_zip_is_read_in_place(write, read, tmp_path):
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        for name in ("letters/a.txt", "../b.txt", "__MACOSX/letters/._a.txt"):
            archive.writestr(name, "città")
    write({"list.csv": "id,date\na,1887\n"})
    assert years(read("in.zip", labels="list.csv")) == {"a": 1887, "b.txt": None}
    assert {path.name for path in tmp_path.iterdir()} == {"in.zip", "list.csv"}
    assert not (tmp_path.parent / "b.txt").exists()


def test_a_zip_past_the_limit_is_refused_unread(read, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED", limits.MB)
    with zipfile.ZipFile(tmp_path / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "x" * 2 * limits.MB)
    with pytest.raises(InputError, match=r"unpacked, it is 2\.0 MB, past the limit of 1 MB"):
        read("in.zip")


def test_a_document_past_the_limit_is_refused_unread(read, tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(21 * limits.MB)
    with pytest.raises(InputError, match=r"a\.txt: it is 21\.0 MB, past the limit of 20 MB"):
        read("a.txt")


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("gone", {}, "gone: (No such file|File not found)"),
        ("scans", {}, "it holds no document"),
        ("broken.zip", {}, "cannot be read as a zip"),
        ("a.txt", {"group_column": "box"}, "--group-column needs a table"),
    ],
)
def test_an_unusable_input_is_refused(write, read, name, options, cause):
    write({"scans/a.jpg": "x", "broken.zip": "x", "a.txt": "x"})
    with pytest.raises(InputError, match=cause):
        read(name, **options)
