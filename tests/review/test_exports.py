import zipfile

import pytest
from review_projects import decide, read, rows

from docdater import api
from docdater.errors import InputError
from docdater.review.choices import ReadingChoices
from docdater.review.exports import export
from docdater.review.models import ModelStore
from docdater.review.progress import quietly

TEXTS = {"box/texts/a.txt": "one", "box/texts/b.txt": "two"}
INVENTORY = "id,file,date\na,texts/a.txt,1901\nb,texts/b.txt,\n"
FINDING_AID = """<ead xmlns="urn:isbn:1-931666-22-9"><archdesc level="fonds"><dsc>
<c level="item"><did><unitid>a</unitid><unitdate>1901</unitdate></did></c>
<c level="item"><did><unitid>b</unitid><unitdate>ca. 1904</unitdate></did></c>
</dsc></archdesc></ead>"""


def write(project, files):
    for name, content in files.items():
        (path := project.sources / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode())


def copies(project):
    export(ModelStore(project), "copies", quietly)
    with zipfile.ZipFile(project.exports / "decided-sources.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    ("files", "choices"),
    [
        (TEXTS | {"box/t.csv": INVENTORY}, None),
        (TEXTS | {"box/t.csv": INVENTORY}, ReadingChoices(files=False, tables=("box/t.csv",))),
        (TEXTS | {"box/t.csv": "id,date,text\nb,,two\n", "old/t.csv": "id,text\nc,three\n"}, None),
    ],
)
def test_the_copies_lie_where_the_sources_do(empty, files, choices):
    write(empty, files)
    read(empty, choices)
    decide(empty, "b", "1905")
    found = copies(empty)
    assert found.keys() == files.keys()
    assert [name for name in files if found[name] != files[name].encode()] == ["box/t.csv"]


def test_a_finding_aid_is_taken_for_the_inventory_and_gets_the_decision(empty):
    write(empty, {"a.txt": "one", "b.txt": "two", "aid.xml": FINDING_AID})
    read(empty)
    assert [row["status"] for row in rows(empty).values()] == ["dated", "vague"]
    decide(empty, "b", "18 Nov 1905")
    written = copies(empty)["aid.xml"].decode()
    assert 'normal="1905-11-18"' in written
    assert "<unitdate>ca. 1904</unitdate>" in written


def test_sources_that_changed_unread_are_not_written_into(empty):
    write(empty, TEXTS)
    read(empty)
    with pytest.raises(InputError, match="Nothing is decided"):
        copies(empty)
    decide(empty, "box/texts/a.txt", "1905")
    assert b"box/texts/a.txt,1905" in copies(empty)["decided-dates.csv"]
    write(empty, {"box/texts/a.txt": "another"})
    with pytest.raises(InputError, match="Read them again"):
        copies(empty)


def test_an_editions_letters_read_back_with_the_decisions(empty, corpora, tmp_path):
    zipfile.ZipFile(corpora / "tei/darwin.zip").extractall(empty.sources)
    read(empty)
    decided = [one.id for one in api.read(empty.sources) if one.date.inferred][:20]
    for id_ in decided:
        decide(empty, id_, "18 Nov 1859")
    found = copies(empty)
    assert {id_ for id_ in found if found[id_] != (empty.sources / id_).read_bytes()} == {*decided}
    (path := tmp_path / "letter.xml").write_bytes(found[decided[0]])
    assert api.read(path)[0].date.not_before == api.Day(1859, 11, 18)


def test_a_decision_is_exported_as_typed_and_an_outdated_label_is_named_or_reworded(empty):
    sent = '<correspAction type="sent"><date when="1859">17 Apr [1859]</date></correspAction>'
    header = f"<teiHeader><correspDesc>{sent}</correspDesc></teiHeader>"
    write(empty, {"a.xml": f"<TEI>{header}<text><body><p>Sir</p></body></text></TEI>"})
    read(empty)
    decide(empty, "a.xml", "17 Apr 1858?")
    store = ModelStore(empty)
    export(store, "decisions", quietly)
    assert "a.xml,1858-04-17?," in (empty.exports / "decisions.csv").read_text()
    assert "17 Apr [1859] in a.xml" in export(store, "copies", quietly)[-1]
    assert len(export(store, "copies", quietly, relabel=True)) == 1
    with zipfile.ZipFile(empty.exports / "decided-sources.zip") as archive:
        assert b">17 Apr [1858?]</date>" in archive.read("a.xml")
