import random
import re
import tracemalloc
from pathlib import Path
from types import SimpleNamespace

import made_up
import pytest
from browsing import MARKUP, NARROW, check_screen, column, launched, press, watched
from playwright.sync_api import expect

from docdater import api
from docdater.api import Document
from docdater.corpus.published.sample import write_sample
from docdater.reporting.report.page import render_report

TUTORIAL = Path(__file__).parents[2] / "docs/tutorial.md"


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with watched(browser, "file:") as context:
        yield context.new_page()


@pytest.fixture
def show(page, tmp_path):
    def open_report(model, documents):
        answers = api.report(model, documents, tmp_path / "report.html")
        page.goto((tmp_path / "report.html").as_uri())
        return answers

    return open_report


@pytest.fixture(scope="module")
def tutorial(tmp_path_factory):
    """The tutorial's documents, its training and the address of its report."""
    write_sample(folder := tmp_path_factory.mktemp("sample"))
    documents = api.read(folder / "texts", labels=folder / "inventory.csv")
    training = api.train(documents, language="en", periods=(1945, 1961, 1977, 1993, 2009))
    api.report(training.model, documents, path := folder / "report.html")
    return SimpleNamespace(documents=documents, training=training, address=path.as_uri())


@pytest.fixture
def visit(page, tutorial):
    def go_to(place=""):
        page.goto(f"{tutorial.address}#{place}")
        return page.locator("#detail")

    return go_to


def test_the_tutorial_quotes_the_samples_reasons(tutorial):
    on_the_sample = TUTORIAL.read_text(encoding="utf-8").partition("Start from the sample")[2]
    quoted = re.findall(r"^> (.+)$", on_the_sample, re.MULTILINE)
    dates = api.date(tutorial.documents)
    [answer] = [one for one in dates if one.id == "S-470"]
    assert answer.warnings == ()
    given = [dates.training.objections["S-144"], answer.footnote]
    # The last digit of a chance may differ between processors.
    ours, theirs = ([re.sub(r"\d+%", "%", one) for one in own] for own in (quoted, given))
    assert ours == theirs


def test_suspect_dates_are_warned_of_and_listed(page, visit, tutorial):
    suspects = sorted(one.id for one in tutorial.training.suspects)
    expect(visit(suspects[0])).to_contain_text("Suspect date")
    page.get_by_role("link", name=re.compile(r"list \d+ suspect")).click()
    expect(page.locator("#filter")).to_have_value("suspect")
    assert column(page, 1) == suspects


def test_the_evidence_is_in_plain_words(page, visit):
    words = visit("S-046").locator(".words").text_content()
    assert "The text names the year 2015" in words
    assert re.search(r"Words for a later date: “\w+” \(in \d+ dated documents?, \d{4}", words)
    assert not re.search(r"“2015”|\d\.\d", words)
    check_screen(page)


def test_a_vague_date_is_said_to_narrow_the_answer(visit):
    expect(visit("S-456")).to_contain_text("The catalogue’s date, ca. 2002, narrowed this answer")


def test_parallels_have_the_catalogues_words_and_are_links(page, visit):
    parallel = visit("S-001").locator(".neighbour", has_text="before 1978").get_by_role("link")
    id_ = parallel.text_content()
    parallel.click()
    expect(page.locator("#detail h2")).to_have_text(id_)


def test_a_bar_of_the_timeline_lists_its_year(page, visit):
    visit()
    bar = page.get_by_role("button", name=re.compile("^1970: "))
    count = int(bar.get_attribute("aria-label").split()[1])
    bar.click()
    expect(page.locator("#count")).to_contain_text(f"of {count}")
    assert column(page, 2) == ["1970"] * count


def test_search_finds_whole_words_and_phrases_and_marks_them(page, visit):
    visit()
    for words, count in [("aid", 27), ("Nation’s", 52), ('"cold war"', 7)]:
        page.fill("#search", words)
        expect(page.locator("#count")).to_contain_text(f"of {count}")
    hits = page.locator("#documents .hit").all_text_contents()
    assert {" ".join(re.findall(r"\w+", hit.lower())) for hit in hits} == {"cold war"}
    page.click("#documents a")
    expect(page.locator(".text .hit").first).to_be_visible()


def test_a_columns_values_are_offered_with_their_counts(page, visit):
    visit("?column=box")
    page.get_by_role("button", name="Box 2 50").click()
    expect(page.locator("#count")).to_have_text("1–25 of 50")


def test_back_and_forward_keep_the_filter_and_the_order(page, visit):
    visit()
    page.select_option("#filter", "undated")
    press(page, "button", "Year")
    expect(page.locator("[aria-sort=ascending]")).to_have_text("Year")
    listed, title = column(page, 1), page.locator("#detail h2")
    for id_ in listed[:3]:
        page.locator("#documents").get_by_role("link", name=id_).click()
        expect(title).to_have_text(id_)
    for move, id_ in [
        (page.go_back, listed[1]),
        (page.go_forward, listed[2]),
        (page.reload, listed[2]),
    ]:
        move()
        expect(title).to_have_text(id_)
        assert (column(page, 1), page.input_value("#filter")) == (listed, "undated")


def test_an_unknown_id_is_no_other_document(visit):
    expect(visit("S-999").locator("h2")).to_have_text("No such document")


@pytest.mark.parametrize("window", [{"width": 1280, "height": 500}, NARROW])
def test_a_low_row_brings_its_document_into_view(page, visit, window):
    page.set_viewport_size(window)
    visit()
    link = page.locator("#documents a").last
    assert link.bounding_box()["height"] < 30
    link.click()
    expect(page.locator("#detail h2")).to_have_text("S-025")
    expect(page.locator("#detail h2")).to_be_in_viewport()


def test_on_paper_the_highlights_differ_without_colour_as_their_key_does(page, visit):
    visit("S-046").get_by_label("Colour the words").check()
    page.emulate_media(media="print")
    style = "mark => ['font-style', 'font-weight'].map((p) => getComputedStyle(mark)[p])"
    key, text = (
        [page.locator(f"{part} .{side}").first.evaluate(style) for side in ("earlier", "later")]
        for part in (".words", ".text")
    )
    assert key == text == [["italic", "400"], ["normal", "700"]]


def test_markup_stays_text_and_highlights_keep_their_place(page, show, dater):
    text = f"😀 {MARKUP} {made_up.text_of(1929, random.Random(0))}"
    show(dater, [Document(MARKUP, text, extra={MARKUP: MARKUP})])
    page.get_by_label("Colour the words").check()
    assert page.evaluate("window.ran") is None
    assert column(page, 1) == page.locator("#detail h2").all_text_contents() == [MARKUP]
    assert page.locator(".text").text_content() == text
    strongest = max(dater.model.explain(text), key=lambda evidence: evidence.pull)
    assert text[strongest.start : strongest.end] in page.locator(".text .later").all_text_contents()


def test_a_long_table_is_sorted_as_a_whole_and_an_empty_text_is_explained(page, show, dater):
    chance = random.Random(0)
    documents = [Document(f"n{n}", made_up.text_of(1901 + n // 10, chance, 1)) for n in range(299)]
    answers = show(dater, [*documents, Document("blank", "")])
    for order in ("ascending", "descending"):
        page.get_by_role("button", name="Year", exact=True).click()
        expect(page.locator(f"[aria-sort={order}]")).to_have_text("Year")
    assert column(page, 2)[0] == str(max(answer.likeliest_year or 0 for answer in answers))
    page.select_option("#filter", "warned")
    page.fill("#search", "blank")
    expect(page.locator("#count")).to_have_text("1–1 of 1")
    page.click("#documents tbody")
    expect(page.locator("#detail .warning")).to_have_text("The text is empty.")


def test_a_model_without_evidence_says_so(page, show):
    training = made_up.documents(60)
    show(api.train(training, language="en", model="baseline").model, training[:1])
    assert "cannot say which words" in page.locator("#detail").text_content()
    assert page.locator("#detail .bars, #detail mark").count() == 0
    assert "d0" not in page.locator(".neighbour p:first-child").all_text_contents()[0].split()


def test_the_part_of_a_text_that_is_not_shown_takes_no_memory(dater):
    text = made_up.text_of(1929, random.Random(0), 400)
    [answer], peaks = api.predict(dater, text), []
    for document in (Document("1", text), Document("1", text * 20)):
        tracemalloc.start()
        render_report(dater, [(document, answer)])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]
