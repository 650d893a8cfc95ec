import csv
import io
import re
import zipfile
from dataclasses import replace

import pytest
import review_projects
from browsing import MARKUP, box_of, check_screen, column, launched, press, tab_to, watched
from made_up_letters import undated
from matplotlib.image import imsave
from playwright.sync_api import expect
from review_projects import DATED, OPEN, TRUTH, write_letters
from running_app import running

from docdater import api

TEI = """<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><profileDesc><correspDesc>
<correspAction type="sent"><persName>Owner</persName></correspAction>
</correspDesc></profileDesc></teiHeader>
<text><body><pb facs="page.png"/><p>{}</p></body></text></TEI>
"""


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


def archive_in(folder):
    """A zip with a table that has a bad row and markup, and a letter in TEI with its scan."""
    marked = replace(OPEN[1], id=MARKUP, text=MARKUP, extra=dict.fromkeys(OPEN[1].extra, MARKUP))
    table = write_letters(folder / "letters.csv", [*DATED, *undated([*OPEN[1:], marked])])
    with table.open("a", encoding="utf-8") as rows:
        rows.write("bad,31 February 1905,Dear friend,,\r\n")
    imsave(folder / "page.png", [[0, 1], [1, 0]])
    with zipfile.ZipFile(folder / "archive.zip", "w") as archive:
        archive.write(table, table.name)
        archive.write(folder / "page.png", "page.png")
        archive.writestr("loose.xml", TEI.format(OPEN[0].text.partition("friend,\n")[2]))
    return folder / "archive.zip"


def type_into(page, label, text):
    tab_to(page, page.get_by_label(label).last)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def download(page, name):
    with page.expect_download() as started:
        press(page, "button", f"Export: {name}")
    return started.value.path()


def test_from_nothing_to_exported_files_by_keyboard_alone(browser, tmp_path):
    archive = archive_in(tmp_path)
    with running(tmp_path / "project") as app, watched(browser, app.address) as context:
        page = context.new_page()
        page.goto(app.address)
        bring_sources(page, archive)
        train(page)
        first = decide_the_surest(page)
        decide_the_loose_letter(page)
        accepted = accept_sure_answers(page)
        open_the_markup(page)
        press(page, "link", "History")
        expect(page.get_by_role("button", name="Undo: ")).to_have_count(3)
        check_screen(page)

        press(page, "link", "Export")
        table = download(page, "Table of decisions").read_text("utf-8-sig")
        zipfile.ZipFile(download(page, "Sources with")).extractall(tmp_path / "copies")
        assert zipfile.is_zipfile(download(page, "The model’s answers"))
        check_screen(page)

    decisions = {row["id"]: row for row in csv.DictReader(io.StringIO(table))}
    assert (decisions[first]["date"], decisions[first]["resp"]) == (str(TRUTH[first]), "Editor")
    assert "In that year" in decisions[first]["note"]
    assert [row["resp"] for row in decisions.values()].count("#docdater") == accepted
    copies, options = tmp_path / "copies/archive", api.ReadOptions(skip_invalid=True)
    read = api.read(copies / "letters.csv", copies / "loose.xml", options=options)
    dates = {one.id: one.date.not_before for one in read}
    assert (dates[first], dates["loose.xml"]) == (TRUTH[first], api.Day(1905, 11, 18))
    assert sum(one.dated_by_model for one in read) == accepted
    assert (app.folder / "sources/archive/letters.csv").read_bytes() == (
        tmp_path / "letters.csv"
    ).read_bytes()


def bring_sources(page, archive):
    with page.expect_file_chooser() as chooser:
        press(page, "button", "Add files or a zip")
    chooser.value.set_files(archive)
    expect(page.locator("#summary")).to_contain_text("231 documents")
    expect(page.get_by_label("Bad rows")).to_contain_text("archive/letters.csv, row")
    tab_to(page, page.get_by_text("More choices"))
    page.keyboard.press("Enter")
    check_screen(page)


def train(page):
    press(page, "link", "Model")
    for name in ("sender", "recipient"):
        expect(page.get_by_label(f"Use of {name}")).to_have_value("use")
    expect(page.locator("#trust")).to_contain_text("It learnt from 150 dated documents")
    expect(page.locator("#trust")).to_contain_text("sender and recipient")
    check_screen(page)
    press(page, "link", "Next: review")
    expect(page.locator("#count")).to_have_text("1–25 of 81")


def decide_the_surest(page):
    press(page, "button", "Review the surest")
    id_ = page.locator("#detail").get_attribute("data-id")
    day = TRUTH[id_]
    expect(page.locator("#queue")).to_have_text("The surest first · 81 left")
    tab_to(page, page.locator(".distribution .bar[tabindex='0']"))
    for _ in ("year", "month"):
        page.keyboard.press("Enter")
    expect(page.locator(".distribution strong")).to_have_text(re.compile(rf"\w+ {day.year}"))
    expect(page.locator(".distribution .readout")).to_contain_text(f"The tallest bar is {day.day} ")

    tab_to(page, page.get_by_role("checkbox", name="dateline"))
    page.keyboard.press("Space")
    expect(page.get_by_label("Note")).not_to_have_value(re.compile("In that year"))
    page.keyboard.press("Space")
    expect(page.get_by_label("Note")).to_have_value(re.compile("In that year"))
    type_into(page, "Can only date from", "before 1902" if day.year > 1905 else "after 1909")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict strong")).not_to_have_text(str(day.year))
    press(page, "button", "Read beside")
    expect(page.locator("#companion .text")).to_contain_text("Dear friend")
    check_screen(page)
    press(page, "button", "Remove This document")
    expect(page.locator(".verdict strong")).to_have_text(str(day.year))

    type_into(page, "Your name", "Editor")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#toast")).to_contain_text(f"{id_} is dated {day.day} ")
    expect(page.locator("#detail")).not_to_have_attribute("data-id", id_)
    return id_


def open_by_search(page, words):
    press(page, "link", "Documents")
    type_into(page, re.compile("^Search$"), words)
    expect(page.locator("#count")).to_have_text("1–1 of 1")
    tab_to(page, page.locator("#documents a").first)
    page.keyboard.press("Enter")


def decide_the_loose_letter(page):
    open_by_search(page, "loose")
    expect(page.locator(".scans img")).to_have_js_property("naturalWidth", 2)
    type_into(page, "Another date", "18 Nov 1905")
    expect(page.locator(".typed")).to_contain_text("Read as 18 November 1905")
    page.keyboard.press("Enter")
    expect(page.locator("#documents")).to_contain_text("18 November 1905")
    check_screen(page)
    press(page, "button", "Clear the filters")
    tab_to(page, page.locator("#timeline .bar[tabindex='0']"))
    for key in ("Home", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    press(page, "button", "1902 ✕")
    tab_to(page, page.get_by_label("Column"))
    page.keyboard.press("s")
    count = page.locator(".facet button", has_text="Owner").locator("small").text_content()
    press(page, "button", f"Owner {count}")
    expect(page.locator("#count")).to_have_text(f"1–25 of {count}")
    press(page, "button", "Clear the filters")


def accept_sure_answers(page):
    press(page, "button", "Accept sure answers")
    press(page, "button", "Count them")
    expect(page.locator("#expectation")).to_contain_text("expected to be wrong")
    check_screen(page)
    count = int(page.locator("#expectation strong").text_content().split()[0])
    press(page, "button", f"Accept {count} answers")
    expect(page.locator("#toast")).to_contain_text(f"Accepted {count} answers as the model’s")
    return count


def open_the_markup(page):
    open_by_search(page, '"window ran"')
    expect(page.locator("h1.title")).to_contain_text("window.ran")
    expect(page.locator(".text")).to_have_text(MARKUP)
    assert "".join(page.locator(".text .hit").all_text_contents()) == "window.ran" * 2
    assert page.evaluate("window.ran") is None


def test_two_tabs_cannot_overwrite_each_other_unseen(browser, tmp_path, tmp_path_factory):
    project = review_projects.trained(tmp_path / "project", tmp_path_factory)
    with running(project.folder) as app, watched(browser, app.address) as context:
        one, other = context.new_page(), context.new_page()
        for page in (one, other):
            page.goto(f"{app.address}#U0")
            page.get_by_label("Your name").fill("Editor")
        one.get_by_role("textbox", name="Another date").fill("1901")
        one.get_by_role("button", name="Decide", exact=True).click()
        expect(one.locator("#toast")).to_contain_text("U0 is dated 1901")

        year = str(TRUTH["U0"].year)
        other.get_by_label("Certainty").select_option("low")
        other.locator(f"[name=choice][value='{year}']").check()
        other.get_by_role("button", name="Decide", exact=True).click()
        expect(other.locator("#decision .error")).to_contain_text("decided or undone elsewhere")
        expect(other.locator("#decision .standing")).to_contain_text("Decided 1901")
        other.get_by_role("button", name="Decide", exact=True).click()
        expect(other.locator("#decision .error")).to_contain_text("decided or undone elsewhere")
        assert app.get("text", id="U0")["decided"] == "1901"
        other.get_by_role("button", name="Replace it with mine").click()
        expect(other.locator("#toast")).to_contain_text(f"U0 is dated {year}.")
        assert app.get("text", id="U0")["cert"] == "low"
        other.locator("#toast").get_by_role("button", name="Undo").click()
        expect(other.locator("#answer .standing")).to_contain_text("Decided 1901")


def test_a_dropped_folder_is_read_and_a_table_of_decisions_imported(browser, tmp_path):
    (folder := tmp_path / "box" / "texts").mkdir(parents=True)
    for name in ("a", "b"):
        (folder / f"{name}.txt").write_text(f"Letter {name}")
    (tmp_path / "decided.csv").write_text("id,date\nbox/texts/a.txt,ca. 1905\n")
    with running(tmp_path / "project") as app, watched(browser, app.address) as context:
        page = context.new_page()
        page.goto(app.address)
        zone = box_of(page, ".drop")
        files = {"items": [], "files": [str(folder.parent)], "dragOperationsMask": 1}
        drag = {"x": zone["x"] + 20, "y": zone["y"] + 20, "data": files}
        session = context.new_cdp_session(page)
        for kind in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", drag | {"type": kind})
        expect(page.locator("#summary")).to_contain_text("2 documents")
        page.get_by_role("link", name="Export").click()
        page.get_by_label("Your name").fill("Editor")
        page.set_input_files("#table", tmp_path / "decided.csv")
        expect(page.locator("#view")).to_contain_text("1 row: 1 taken.")
        assert app.get("text", id="box/texts/a.txt")["status"] == "decided"


def test_the_sample_is_searched_and_browsed(browser, tmp_path):
    with running(tmp_path / "project") as app, watched(browser, app.address) as context:
        page = context.new_page()
        page.goto(app.address)
        page.get_by_role("button", name="Start from the sample").click()
        expect(page.locator("#summary")).to_contain_text("600 documents")
        app.settle()
        page.get_by_role("link", name="Documents").click()
        for words, count in [("aid", 27), ('"cold war"', 7), ("Nation’s", 52)]:
            page.fill("#search", words)
            expect(page.locator("#count")).to_contain_text(f"of {count}")
        page.get_by_role("button", name=re.compile(r"^19\d\d: [2-9] documents")).first.click()
        expect(page.locator("#count")).not_to_contain_text("of 52")
        year = page.locator(".chip").text_content().split()[0]
        assert all(
            year in f"{one} {other}"
            for one, other in zip(column(page, 2), column(page, 5), strict=True)
        )
        listed = column(page, 1)
        page.get_by_role("link", name=listed[0]).click()
        expect(page.locator("#answer")).to_contain_text("likely")
        page.go_back()
        expect(page.locator("#search")).to_have_value("Nation’s")
        assert column(page, 1) == listed
        page.goto(f"{app.address}#S-999")
        expect(page.locator("h1")).to_have_text("No such document")


def test_two_undated_letters_get_answers_once_the_years_are_given(browser, tmp_path):
    with running(tmp_path / "project") as app, watched(browser, app.address) as context:
        app.upload("ann.txt", b"Tuesday 3 May\nDear Ann,\nThe pigeons have come at last.")
        app.upload("tom.txt", b"Dear Tom,\nCome when you can, and bring the seeds.")
        app.job("read")
        page = context.new_page()
        page.goto(f"{app.address}#?view=model")
        expect(page.locator("#trust")).to_contain_text("Nothing in the collection names a year")
        check_screen(page)
        page.goto(f"{app.address}#ann.txt")
        expect(page.locator("#answer")).to_contain_text("Nothing bounds its year")
        expect(page.locator(".evidence")).to_contain_text("Tuesday 3 May")

        press(page, "link", "Model")
        type_into(page, "First possible year", "1850")
        type_into(page, "Last possible year", "1872")
        press(page, "button", "Train")
        expect(page.locator("#trust")).not_to_contain_text("Nothing in the collection")
        page.goto(f"{app.address}#ann.txt")
        expect(page.locator(".evidence")).to_contain_text("fits 1853, 1859, 1864 and 1870")
        check_screen(page)
