"""One behaviour of the pages each. They share an app, so each has letters of its own."""

import re

import pytest
from browsing import NARROW, box_of, check_screen, column, launched, watched
from made_up_letters import exchanges, undated
from playwright.sync_api import expect
from review_projects import read, write_letters
from running_app import running

from docdater.review.learning import Learner
from docdater.review.project import Project

MADE = exchanges(70)
SUSPECT = """<TEI><teiHeader><correspDesc><correspAction type="sent"><persName>Ash, Ada</persName>
<date when="1903-04-10">10 [Apr] 1903</date></correspAction></correspDesc></teiHeader><text><body>
<p>10 March 1909</p><p>Dear friend, I have your letter of the 8th.</p>
<note>The month is given by the postmark.</note></body></text></TEI>"""


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    project = Project.open(tmp_path_factory.mktemp("desk") / "project")
    write_letters(
        project.sources / "letters.csv", [*MADE[:80], *MADE[80::2], *undated(MADE[81::2])]
    )
    (project.sources / "edited.xml").write_text(SUSPECT)
    read(project)
    Learner(project).update()
    with running(project.folder) as app:
        app.post("drafts", {"name": "editor", "value": "Editor"})
        yield app


@pytest.fixture
def visit(browser, app):
    with watched(browser, app.address) as context:
        page = context.new_page()

        def go_to(place):
            page.goto(f"{app.address}#{place}")
            page.locator("h1").wait_for()
            return page

        yield go_to


def note(page):
    return page.locator("[name=note]")


def typed(page):
    return page.get_by_role("textbox", name="Another date")


def fill_in(page):
    typed(page).fill("3 May 1904")
    page.get_by_label("Certainty").select_option("low")
    note(page).fill("My own words")


def check_filled_in(page):
    expect(typed(page)).to_have_value("3 May 1904")
    expect(page.get_by_label("Certainty")).to_have_value("low")
    expect(note(page)).to_have_value("My own words")


def status(app, id_):
    return app.get("text", id=id_)["status"]


def test_the_list_starts_with_the_open_documents_and_shows_any_column(visit):
    page = visit("")
    expect(page.get_by_label("Show")).to_have_value("open")
    assert all(id_.endswith("a") for id_ in column(page, 1))
    page.get_by_text("More columns").click()
    page.get_by_role("checkbox", name="sender").check()
    expect(page.locator("#documents th").last).to_have_text("sender")


def test_a_letter_is_headed_by_its_correspondents_who_link_to_their_exchange(visit):
    page = visit("X40a")
    expect(page.locator("h1")).to_have_text(re.compile("Olive Owner to Ann|Ann .* to Olive Owner"))
    page.locator("h1 a").click()
    expect(page.get_by_role("button", name="One exchange")).to_be_visible()
    assert len(set(column(page, 2))) == 2


def test_the_text_marks_its_dates_and_colours_words_only_when_asked(visit):
    page = visit("edited.xml")
    expect(page.locator(".text .dateline")).to_have_text("10 March 1909")
    expect(page.locator(".text .mention")).to_contain_text("8th")
    page = visit("X40a")
    expect(page.locator(".text .shared").first).to_be_visible()
    expect(page.locator(".text :is(.earlier, .later)")).to_have_count(0)
    page.get_by_label("Colour the words").check()
    expect(page.locator(".text :is(.earlier, .later)").first).to_be_visible()
    check_screen(page)


def test_a_suspect_shows_the_editions_wording_its_note_and_what_objects(visit):
    page = visit("edited.xml")
    expect(page.locator(".edition")).to_contain_text("10 [Apr] 1903")
    expect(page.locator(".edition")).to_contain_text("given by the postmark")
    expect(page.locator("#answer")).to_contain_text(
        "It is dated “10 March 1909”, which does not fit"
    )
    expect(note(page)).to_have_value("")


def test_a_letter_of_the_exchange_opens_beside_the_text(visit):
    page = visit("X41a")
    expect(page.locator(".exchange .own")).to_contain_text("perhaps")
    page.locator(".exchange").get_by_role("button", name="Read beside").first.click()
    expect(page.locator("#companion .text")).to_contain_text("Dear friend")


def test_one_key_confirms_a_link_and_both_letters_show_it(visit):
    page = visit("X42a")
    page.locator(".links li", has_text="vulgaris").get_by_role("button", name="Read beside").click()
    expect(page.locator("#companion .shared").first).to_contain_text(re.compile(r"\w"))
    page.keyboard.press("y")
    expect(page.locator(".links li").first).to_contain_text("Confirmed: It answers")
    expect(visit("X42").locator(".links li").first).to_contain_text("Confirmed: It is answered by")


def test_one_key_refuses_a_link_but_not_while_typing(visit, app):
    page = visit("X43a")
    note(page).press("n")
    assert not app.get("text", id="X43a")["facts"]
    page.locator("h1").press("n")
    expect(page.locator(".facts")).to_contain_text("unrelated to")


def test_a_citation_is_kept_with_the_decision_and_is_a_link(visit):
    page = visit("X44a")
    page.locator(".links li", has_text="vulgaris").get_by_role("button", name="Cite").click()
    page.keyboard.press("Control+Enter")
    expect(page.locator("#toast")).to_contain_text("X44a is dated")
    page = visit("X44a")
    expect(page.locator("#answer").get_by_role("link", name="X44")).to_be_visible()
    page.locator(".footnote a").first.click()
    expect(page.locator("#detail")).to_have_attribute("data-id", "X44")


def test_what_is_typed_outlives_a_link_and_a_reload(visit, app):
    fill_in(page := visit("X45a"))
    page.locator(".links a").first.click()
    expect(page.locator("#detail")).not_to_have_attribute("data-id", "X45a")
    page.go_back()
    check_filled_in(page)
    page.reload()
    check_filled_in(page)


@pytest.mark.parametrize(("id_", "act"), [("X46a", "Decide"), ("X47a", "Put off")])
def test_what_is_typed_outlives_an_undo_and_putting_off(visit, id_, act):
    fill_in(page := visit(id_))
    page.get_by_role("button", name=act, exact=True).click()
    expect(page.locator("#detail")).not_to_have_attribute("data-id", id_)
    page.locator("#toast").get_by_role("button", name="Undo").click()
    expect(page.locator("#detail")).to_have_attribute("data-id", id_)
    check_filled_in(page)


def test_going_back_before_a_document_has_come_stays_on_the_list(visit):
    page, held = visit(""), []
    page.route(re.compile(r"/document\?"), lambda route: held.append(route))
    with page.expect_request(re.compile(r"/document\?")):
        page.locator("#documents tbody a").first.click()
    page.go_back()
    with page.expect_request(re.compile(r"/words\?")):
        held[0].continue_()
    expect(page.locator("#view")).not_to_have_attribute("aria-busy", "true")
    expect(page.locator("#documents")).to_be_visible()


def test_the_shortcut_in_the_fact_form_adds_the_fact_and_decides_nothing(visit, app):
    page = visit("X48a")
    page.get_by_label("Can only date from").fill("post 1890")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#toast")).to_contain_text("bears on 1 document")
    assert status(app, "X48a") == "undated"


def test_a_held_shortcut_decides_one_letter(visit, app):
    page = visit("X49a")
    page.keyboard.down("Control")
    page.keyboard.down("Enter")
    expect(page.locator("#detail")).to_have_attribute("data-id", "X50a")
    for _ in range(5):
        page.keyboard.down("Enter")
    page.get_by_label("Can only date from").fill("post 1890")
    page.get_by_role("button", name="Add the fact").dispatch_event("click")
    expect(page.locator("#toast")).to_contain_text("bears on")
    assert (status(app, "X49a"), status(app, "X50a")) == ("decided", "undated")


def test_a_typed_date_is_not_taken_for_sure(visit):
    typed(page := visit("X51a")).fill("1850")
    expect(page.get_by_label("Certainty")).to_have_value("medium")


def test_deciding_again_drops_the_old_argument_and_putting_off_says_what_it_does(visit, app):
    app.decide("X52a", "1903", note="For 1903")
    expect(note(page := visit("X52a"))).to_have_value("For 1903")
    typed(page).fill("1904")
    expect(note(page)).to_have_value("")
    expect(page.get_by_role("button", name="Withdraw the date and put off")).to_be_visible()


def test_a_source_that_is_switched_off_is_recorded(visit):
    page = visit("X53a")
    page.get_by_role("checkbox", name="other documents").uncheck()
    expect(page.locator(".evidence")).to_contain_text("Switched off")
    page.get_by_role("button", name="Decide", exact=True).click()
    expect(page.locator("#toast")).to_contain_text("X53a is dated")
    expect(visit("X53a").locator(".standing")).to_contain_text("other documents switched off")


def test_a_decision_against_a_fact_is_warned_of_at_once(visit, app):
    app.post("facts", {"field": "id", "value": "X54a", "date": "post 1890"})
    typed(page := visit("X54a")).fill("1850")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_contain_text("This decision contradicts the fact")
    expect(page.locator("#banners")).to_contain_text("Against a fact")


def test_a_fact_that_matches_nothing_is_shown_and_can_be_mended(visit):
    page = visit("?view=facts")
    for name, value in (("field", "sender"), ("value", "Nobody"), ("date", "post 1800")):
        page.locator(f"[name={name}]").fill(value)
    page.keyboard.press("Enter")
    expect(page.locator("tr", has_text="sender: Nobody")).to_contain_text("none")
    check_screen(page)
    page.get_by_role("button", name="Edit Nobody").click()
    page.locator("[name=value]").fill("Ada")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("bears on 1 document")


def test_an_import_shows_both_sides_until_one_is_chosen(visit, app, tmp_path):
    app.decide("X55a", "1903", note="Ours")
    (tmp_path / "theirs.csv").write_text("id,date,resp,note\nX55a,1905,Bea,Theirs\n")
    page = visit("?view=export")
    page.set_input_files("#table", tmp_path / "theirs.csv")
    expect(page.locator(".sides")).to_have_text(re.compile("1903.*Ours.*1905.*Bea.*Theirs"))
    page.reload()
    check_screen(page)
    page.get_by_role("button", name="Take 1905").click()
    expect(page.locator(".sides")).to_have_count(0)
    expect(visit("X55a").locator(".standing")).to_contain_text("Bea, settled by Editor")


def test_the_export_page_follows_a_decision_elsewhere(visit, app):
    app.decide("X56a", "1903")
    page = visit("?view=export")
    with page.expect_download():
        page.get_by_role("button", name="Export: Footnotes").click()
    app.decide("X57a", "1903")
    expect(page.locator("#view")).to_contain_text("The project has changed since")
    expect(page.get_by_role("link", name="Download it again")).to_have_count(0)


def test_a_decided_date_is_whole_on_a_phone(visit, app):
    app.decide("X58a", "28 September 1903")
    page = visit("?q=X58a")
    page.set_viewport_size(NARROW)
    box = box_of(page, ".decided-date")
    assert 0 < box["right"] <= NARROW["width"]


def test_choices_outlive_a_reload(visit):
    page = visit("?view=model")
    page.get_by_label("First possible year").fill("1890")
    page.get_by_role("link", name="History").click()
    page.get_by_role("heading", name="History").wait_for()
    page.reload()
    expect(visit("?view=model").get_by_label("First possible year")).to_have_value("1890")


def test_the_report_fits_opens_cited_letters_and_prints_one_alone(browser, app, tmp_path):
    app.decide("X59a", "1903", note="By the paper", cites=["X59"])
    (path := tmp_path / "report.html").write_bytes(app.export("report"))
    with watched(browser, path.as_uri()) as context:
        page = context.new_page()
        page.goto(f"{path.as_uri()}#X59a")
        expect(page.locator(".standing")).to_have_text(
            re.compile("Decided 1903.*Editor.*By the paper")
        )
        assert page.locator(".scrolls").evaluate("box => box.scrollWidth <= box.clientWidth")
        page.locator(".footnote a").click()
        expect(page.locator(".cells")).to_contain_text("X59")
        page.emulate_media(media="print")
        expect(page.locator("#overview")).to_be_hidden()
        expect(page.locator("#list")).to_be_hidden()


def test_adding_says_what_it_would_replace_and_can_be_undone(browser, tmp_path):
    with running(tmp_path / "project") as app, watched(browser, app.address) as context:
        page = context.new_page()
        page.goto(app.address)
        for rows in ("a,one\n", "a,one\nb,two\n"):
            (tmp_path / "t.csv").write_text(f"id,text\n{rows}")
            page.set_input_files("#files", tmp_path / "t.csv")
            expect(page.locator("#summary")).to_contain_text("1 document:")
        expect(page.get_by_label("Files to replace")).to_have_text("t.csv")
        page.get_by_role("button", name="Replace").click()
        expect(page.locator("#summary")).to_contain_text("2 documents")
        page.get_by_role("button", name="Undo it").click()
        expect(page.locator("#summary")).to_contain_text("1 document:")
        app.upload("later.txt", b"three")
        expect(page.locator("#banners")).to_contain_text("Not read yet: Added 'later.txt'")
