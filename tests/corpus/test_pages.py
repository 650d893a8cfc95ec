"""Folders that are one document."""

import shutil

import pytest

from docdater.corpus.collection import input_files, iter_documents
from docdater.errors import InputError

METS = """<mets xmlns:x="http://www.w3.org/1999/xlink"><fileSec>
<fileGrp><file ID="i"><FLocat x:href="1.jpg"/></file></fileGrp>
<fileGrp><file ID="a"><FLocat x:href="page/1.txt"/></file>
<file ID="b"><FLocat x:href="page/the%202.txt"/></file></fileGrp></fileSec>
<structMap><div><div ORDER="2"><fptr FILEID="a"/></div>
<div ORDER="1"><fptr><area FILEID="b"/></fptr></div></div></structMap></mets>"""
EXPORT = {
    **{"in/a/mets.xml": METS, "in/a/page/1.txt": "kunft", "in/a/page/the 2.txt": "Die Zu-"},
    **{"in/a/metadata.xml": "<doc/>", "in/b/1.txt": "one", "in/b/2.txt": "two"},
}


@pytest.fixture
def read(tmp_path):
    def read(files, source="in", labels=None):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        if source.endswith(".zip"):
            shutil.make_archive(tmp_path / "in", "zip", tmp_path / "in")
        documents = iter_documents([tmp_path / source], labels and tmp_path / labels)
        return {one.id: (one.text, one.date.earliest) for one in documents}

    return read


@pytest.mark.parametrize("source", ["in", "in.zip"])
def test_only_a_folder_with_mets_is_one_document_in_its_order(read, source):
    expected = {"a": ("Die Zukunft", None), "b/1.txt": ("one", None), "b/2.txt": ("two", None)}
    assert read(EXPORT, source) == expected


def test_pages_follow_their_scans_if_mets_lists_only_those(read):
    files = "".join(f'<file><FLocat href="{n}.jpg"/></file>' for n in (2, 1))
    export = {"in/a/METS.xml": f"<mets><fileGrp>{files}</fileGrp></mets>"}
    assert read(export | {"in/a/1.txt": "two", "in/a/2.txt": "one"}) == {"a": ("one\ntwo", None)}


def test_the_input_itself_may_be_the_document(read):
    assert list(read(EXPORT, "in/a")) == ["a"]


def test_a_missing_page_is_an_error(read):
    with pytest.raises(InputError, match=r"in.a: its METS file lists 'page/1\.txt'"):
        read({name: text for name, text in EXPORT.items() if name != "in/a/page/1.txt"})


def test_a_named_folder_has_each_page_once_in_natural_order(read):
    files = {f"in/{name}.txt": name for name in ("1/page/10", "1/page/2", "1/txt/2", "2/1", "2/2")}
    found = read(files | {"list.csv": "id,date\n1,1820\n2,1835"}, labels="list.csv")
    assert found == {"1": ("1/page/2\n1/page/10", 1820), "2": ("2/1\n2/2", 1835)}


def test_the_row_of_a_box_does_not_join_the_letters_that_have_rows(read):
    files = {"in/box/a.txt": "x", "in/box/b.txt": "y", "list.csv": "id,date\nbox,1800\na,1820"}
    assert read(files, labels="list.csv") == {"a": ("x", 1820), "box/b.txt": ("y", None)}


def test_a_table_may_name_folders(read, tmp_path):
    found = read(EXPORT | {"list.csv": "file,date\nin/a,1820\nin/b,1835"}, "list.csv")
    assert found == {"in/a": ("Die Zukunft", 1820), "in/b": ("one\ntwo", 1835)}
    assert (tmp_path / "in/b/2.txt").resolve() in input_files([tmp_path / "list.csv"])
