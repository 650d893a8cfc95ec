"""Decisions stay with their texts while the collection grows and changes."""

import csv
import io
import random
import zipfile

import pytest
from made_up import text_of
from review_projects import add, decide, read, rows, zipped

from docdater.review import additions, facts
from docdater.review.decisions import standing, withheld
from docdater.review.documents import all_documents
from docdater.review.errors import ConflictError
from docdater.review.exports import export
from docdater.review.imports import import_decisions
from docdater.review.models import ModelStore
from docdater.review.progress import quietly

LONG = text_of(1905, random.Random(0), 8)


def decided_texts(project):
    with project.reading() as database:
        texts = {one.id: one.text for one in all_documents(database)}
        return {texts[entry.id]: entry.written for entry in standing(database)}


def causes(project):
    with project.reading() as database:
        return [one["withheld"] for one in withheld(database)]


def exported(project, kind):
    notices = export(ModelStore(project), kind, quietly)
    return next(project.exports.glob("*.zip" if kind == "copies" else "*.csv")), notices


def test_a_new_first_row_moves_no_date_to_another_letter(empty):
    add(empty, "t.csv", "text\nfirst letter\nsecond letter\n")
    read(empty)
    decide(empty, "1", "1901")
    decide(empty, "2", "1902")
    add(empty, "t.csv", "text\na new one\nfirst letter\nsecond letter\n")

    assert read(empty)["changes"] == {"added": 1, "removed": 0, "changed": 0}

    table = zipfile.ZipFile(exported(empty, "copies")[0]).read("t.csv").decode()
    written = {row["text"]: row["decided_date"] for row in csv.DictReader(io.StringIO(table))}
    assert written == {"a new one": "", "first letter": "1901", "second letter": "1902"}


def test_facts_and_citations_follow_too(empty):
    add(empty, "t.csv", "text\nfirst letter\nsecond letter\n")
    read(empty)
    decide(empty, "1", "1901", cites=["2"])
    facts.add_fact(empty, facts.NewFact(field="id", value="2", date="after id 1"))
    add(empty, "t.csv", "text\nsecond letter\nnew\nfirst letter\n")
    read(empty)
    with empty.reading() as database:
        assert [(one.id, one.cites) for one in standing(database)] == [("3", ["1"])]
        [fact] = facts.all_facts(database)["facts"]
    assert (fact["value"], fact["date"]) == ("1", "after id 3")


def test_a_page_that_was_opened_before_cannot_decide_another_text(empty):
    add(empty, "t.csv", "text\nfirst letter\n")
    read(empty)
    seen = rows(empty)["1"]["digest"]
    add(empty, "t.csv", "text\na new one\nfirst letter\n")
    read(empty)
    with pytest.raises(ConflictError, match="now another text"):
        decide(empty, "1", "1901", digest=seen)


def test_a_corrected_text_withholds_its_decision_until_that_is_confirmed(empty):
    add(empty, "t.csv", f"text\n{LONG}\n")
    read(empty)
    decide(empty, "1", "1901")
    add(empty, "t.csv", f"text\nanother letter\n{LONG} Yours.\n")
    assert read(empty)["changes"] == {"added": 1, "removed": 0, "changed": 1}

    assert (decided_texts(empty), list(rows(empty, show="changed"))) == ({}, ["2"])
    table, [notice] = exported(empty, "decisions")
    assert "1901" not in table.read_text()
    assert "Left out 1 decision whose document has changed" in notice
    decide(empty, "2", "1901")
    assert (decided_texts(empty), causes(empty)) == ({f"{LONG} Yours.": "1901"}, [])


def test_a_kept_date_does_not_undo_a_correction_of_the_source(empty):
    add(empty, "t.csv", "id,date,text\na,1901,one\n")
    read(empty)
    decide(empty, "a", "", kind="kept")
    add(empty, "t.csv", "id,date,text\na,1910,one\n")
    read(empty)
    assert (decided_texts(empty), causes(empty), rows(empty)["a"]["placed"]) == (
        {},
        ["catalogue"],
        1910,
    )


def test_the_same_words_from_another_sender_are_another_document(empty):
    add(empty, "t.csv", "sender,text\nAnn,Many thanks\nTom,Many thanks\n")
    read(empty)
    decide(empty, "2", "1902")
    add(empty, "t.csv", "sender,text\nTom,Many thanks\nAnn,Many thanks\n")
    read(empty)
    assert list(rows(empty, show="decided")) == ["1"]
    add(empty, "t.csv", "sender,text\nTom,Many thanks\nTom,Many thanks\nAnn,Many thanks\n")
    read(empty)
    assert (decided_texts(empty), causes(empty)) == ({}, ["twin"])


def test_an_imported_row_number_that_has_passed_on_waits_for_a_choice(empty, tmp_path):
    add(empty, "t.csv", "text\nfirst\nsecond\nthird\n")
    read(empty)
    add(empty, "t.csv", "text\nthird\nsecond\nfirst\n")
    read(empty)
    (table := tmp_path / "theirs.csv").write_text("id,date\n1,1901\n2,1902\n")
    outcomes = [row["outcome"] for row in import_decisions(empty, table, "Ed", False)["rows"]]
    assert (outcomes, decided_texts(empty)) == (["moved", "taken"], {"second": "1902"})


def test_an_export_names_the_cited_letter_and_a_contradicted_fact(empty):
    add(empty, "t.csv", "id,date,text\na,,first\nb,3 May 1900,second\n")
    read(empty)
    decide(empty, "a", "1901", cites=["b"], note="So.")
    facts.add_fact(empty, facts.NewFact(field="text", value="first", date="1850"))
    table, notices = exported(empty, "decisions")
    assert "3 May 1900. So." in table.read_text()
    assert notices == ["Check these decisions, which contradict a fact: 'a'."]
    assert import_decisions(empty, table, "Ed", False)["rows"][0]["outcome"] == "same"


def test_a_text_that_is_added_twice_is_listed(empty):
    add(empty, "t.csv", "id,text\na,first\nb,second\nc,first\n")
    assert read(empty)["repeated"] == ["'a', 'c'"]


def test_the_table_of_decisions_works_on_the_zip_that_was_added(empty, docdater, tmp_path):
    (tmp_path / "box.zip").write_bytes(content := zipped({"a.txt": "one", "b.txt": "two"}))
    add(empty, "box.zip", content)
    read(empty)
    decide(empty, "box/b.txt", "1902")
    table = exported(empty, "decisions")[0]

    docdater("apply", table, tmp_path / "box.zip", "--out", tmp_path / "out")

    assert "b.txt,1902" in (tmp_path / "out/decided-dates.csv").read_text()
    (tmp_path / "box.zip").write_bytes(zipped({"box/b.txt": "another"}))
    refusal = docdater("apply", table, tmp_path / "box.zip", "--out", tmp_path / "no", fails=True)
    assert "no one document has the text" in refusal.stderr


@pytest.mark.parametrize("seed", range(6))
def test_no_decision_lands_on_another_text_and_none_is_lost(empty, seed):
    chance = random.Random(seed)
    texts = [f"Letter {number}: {text_of(1901 + 2 * number, chance, 1)}" for number in range(12)]
    sources, decided = {}, {}

    def write(name):
        """A table with row numbers, a table with ids that are reused, or a folder of files."""
        held = sources[name]
        if name == "files":
            for number, text in enumerate(held):
                add(empty, f"files/{number}.txt", text)
        else:
            cells = [(f"{name[0]}{n}", text)[name != "ids.csv" :] for n, text in enumerate(held)]
            add(
                empty,
                name,
                "\n".join(["id,text" if name == "ids.csv" else "text", *map(",".join, cells)]),
            )

    for _ in range(14):
        name = chance.choice(["a.csv", "b.csv", "ids.csv", "files"])
        if sources.pop(name, None):
            additions.remove_source(empty, name)
        free = [text for text in texts if not any(text in held for held in sources.values())]
        if free and chance.random() < 0.8:
            sources[name] = chance.sample(free, chance.randint(1, min(len(free), 5)))
            write(name)
        read(empty)

        with empty.reading() as database:
            present = {one.text: one.id for one in all_documents(database)}
        assert decided_texts(empty) == {text: decided[text] for text in decided.keys() & present}
        assert len(causes(empty)) == len(decided.keys() - present)
        for text in chance.sample(sorted(present), min(len(present), 2)):
            decided[text] = str(chance.randint(1800, 1900))
            decide(empty, present[text], decided[text])
