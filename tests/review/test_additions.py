"""A collection that grows by batches, and what a reading says and asks."""

import re
from pathlib import Path

import pytest
from openpyxl import Workbook
from review_projects import add, decide, read, rows, zipped

import docdater
from docdater.errors import InputError
from docdater.review import additions
from docdater.review.additions import Addition
from docdater.review.choices import ReadingChoices, TrainingChoices
from docdater.review.learning import Learner
from docdater.review.progress import quietly
from docdater.review.reading import read_sample
from docdater.review.wording import in_app_words

LETTER = "<TEI><teiHeader><fileDesc><sourceDesc>{}</sourceDesc></fileDesc>{}</teiHeader>"
LETTER += "<text><body>{}</body></text></TEI>"


def arrive(project, files):
    for name, content in files.items():
        add(project, name, content, additions.incoming(project, "b"))
    return additions.preview(project, "b")


def take(project, files, **how):
    told = arrive(project, files)
    additions.add_batch(project, "b", Addition(**how))
    read(project)
    return told


def catalogue(project):
    return sorted(row["catalogue"] for row in rows(project).values())


def answer(project, asked, label):
    [question] = [one for one in project.setting("questions") if asked in one["text"]]
    [chosen] = [one for one in question["answers"] if label in one["label"]]
    choices = project.setting("offered")["choices"]
    read(project, ReadingChoices(**choices | {"options": choices["options"] | chosen["options"]}))
    return question["examples"] + chosen.get("examples", [])


def test_each_batch_has_its_own_inventory_though_the_names_are_the_same(empty):
    for box, year in (("one", 1901), ("two", 1902)):
        take(
            empty,
            {
                f"{box}.zip": zipped(
                    {"1.txt": f"from {box}", "list.csv": f"id,file,date\n1,1.txt,{year}\n"}
                )
            },
        )
    assert catalogue(empty) == ["1901", "1902"]


def test_another_batchs_inventory_of_the_same_name_can_be_kept_beside_the_first(empty):
    take(empty, {"a.txt": "one", "list.csv": "file,date\na.txt,1901\n"})
    told = take(empty, {"b.txt": "two", "list.csv": "file,date\nb.txt,1902\n"}, beside=True)
    assert (told["new"], told["replaced"], told["unlike"]) == (1, ["list.csv"], ["list.csv"])
    assert catalogue(empty) == ["1901", "1902"]


def test_a_mended_sheet_is_offered_as_the_replacement_and_that_can_be_undone(empty):
    take(empty, {"v1.csv": "id,date,text\na,1901,one\nb,1902,two\n"})
    told = take(empty, {"v2.csv": "id,date,text\na,1911,one\nb,1902,two\n"}, replacing=["v1.csv"])
    assert told["mended"] == [{"name": "v2.csv", "like": "v1.csv"}]
    assert catalogue(empty) == ["1902", "1911"]
    additions.undo_change(empty)
    assert empty.setting("unread") == ["Undid: Added 'v2.csv'"]
    read(empty)
    assert (catalogue(empty), empty.setting("unread")) == (["1901", "1902"], None)


def test_nothing_is_replaced_until_the_batch_is_added(untrained):
    before = (untrained.sources / "letters.csv").read_bytes()
    assert arrive(untrained, {"letters.csv": "text\nnew\n"})["replaced"] == ["letters.csv"]
    additions.discard_batch(untrained, "b")
    assert (untrained.sources / "letters.csv").read_bytes() == before


def test_one_file_goes_alone_and_the_last_source_takes_its_documents_along(empty):
    take(empty, {"box.zip": zipped({"a.txt": "one", "b.txt": "two"})})
    decide(empty, "box/a.txt", "1901")
    assert additions.files_in(empty, "box", "B.")["files"] == ["box/b.txt"]
    for name, left in (("box/b.txt", ["box/a.txt"]), ("box", [])):
        additions.remove_source(empty, name)
        read(empty)
        assert list(rows(empty)) == left
    take(empty, {"again.txt": "one"})
    assert rows(empty)["again.txt"]["decided"] == "1901"


def test_the_sample_does_not_mix_with_ones_own_letters(empty):
    read_sample(empty, quietly)
    assert take(empty, {"a.txt": "one"})["sample"]
    assert list(rows(empty)) == ["a.txt"]
    with pytest.raises(InputError, match="would mix"):
        read_sample(empty, quietly)


def test_the_summary_has_the_span_the_odd_dates_and_the_written_ones(untrained):
    date = '<date when="1000-04-10">10 [Apr] 1000</date>'
    sent = f'<correspDesc><correspAction type="sent">{date}</correspAction></correspDesc>'
    add(
        untrained,
        "a.xml",
        LETTER.format('<note type="postmark">AP 10 02</note>', sent, "<p>Sir</p>"),
    )
    summary = read(untrained)
    assert summary["span"] == [1901, 1910]
    assert [(one["id"], one["catalogue"]) for one in summary["odd"]] == [("a.xml", "10 [Apr] 1000")]
    assert (summary["datelines"]["documents"], summary["datelines"]["withYear"]) == (230, 150)
    assert [(one["name"], one["examples"]) for one in summary["clues"]] == [
        ("postmark", ["AP 10 02"])
    ]


def test_a_bad_row_is_given_by_its_sheet_and_number(empty):
    book = Workbook()
    book.active.title = "Letters"
    for row in (["id", "date", "text"], ["a", "1901", "one"], ["b", "soon", "two"]):
        book.active.append(row)
    book.save(empty.sources / "t.xlsx")
    assert read(empty)["bad"][0].startswith("t.xlsx, sheet 'Letters', row 3")


def test_an_unsure_order_of_day_and_month_is_asked_about(empty):
    add(empty, "t.csv", "id,date,text\na,04/05/1866,one\n")
    read(empty)
    assert "04/05/1866" in answer(empty, "what comes first", "The month")
    assert (rows(empty)["a"]["catalogue"], empty.setting("questions")) == ("5 April 1866", [])


def test_an_unknown_column_is_chosen_by_its_values(empty):
    add(empty, "t.csv", "Stück,Abschrift\na,one\n")
    with pytest.raises(InputError, match="no header names a column"):
        read(empty)
    assert answer(empty, "holds the texts", "Abschrift") == ["one"]
    assert len(rows(empty)) == 1


def test_an_encoding_is_chosen_by_how_words_look(empty):
    add(empty, "a.txt", "List z Łodzi".encode("cp1250"))
    read(empty)
    assert answer(empty, "not in Unicode", "Central") == ["Łodzi"]
    assert list(rows(empty, q="lodzi")) == ["a.txt"]


def test_parts_and_dates_of_tei_are_chosen_without_an_xpath(empty):
    for number in range(1, 4):
        date = f"<date>{number}/12 91</date>"
        noted = f'<additions><incident type="receiver">{date}</incident></additions>'
        body = f"<div><p>Lieber Freund {number}</p></div>"
        body += '<div type="translation"><p>Dear friend</p></div>'
        add(empty, f"{number}.xml", LETTER.format(f"<physDesc>{noted}</physDesc>", "", body))
    read(empty)
    assert answer(empty, "writer's own text", "translation") == ["Dear friend"]
    assert len(rows(empty, q="dear")) == 3
    assert "1/12 91" in answer(empty, "somebody noted", "receiver")
    assert empty.setting("read")["found"]["clues"] == ["endorsement"]


@pytest.mark.parametrize(("years", "side"), [((1895, None), 0), ((None, 1920), 1)])
def test_one_bound_of_the_years_is_enough_and_outlives_a_new_fit(untrained, years, side):
    Learner(untrained).train(TrainingChoices(years=years))
    add(untrained, "more.txt", "Dear friend")
    read(untrained)
    Learner(untrained).update()
    first, last = fitted = untrained.setting("fitted")["years"]
    assert fitted[side] == years[side]
    assert first <= 1901 < 1910 <= last


def test_no_message_of_reading_or_learning_keeps_a_command_or_an_option(empty):
    """Those of the published corpora and of saved models never reach the app."""
    package, said = Path(docdater.__file__).parent, []
    for folder in ("corpus/reading", "corpus/writing", "chronology", "evidence", "review"):
        for path in {*(package / folder).rglob("*.py")} - {package / "review/wording.py"}:
            said += re.findall(r'(?<!")"([^"\n]* --[a-z][^"\n]*)"(?!")', path.read_text("utf-8"))
    assert len(said) > 25
    left = [
        line for line in (in_app_words(one, empty) for one in said) if re.search("--[a-z]", line)
    ]
    assert not [line for line in left if "--schema" not in line]
