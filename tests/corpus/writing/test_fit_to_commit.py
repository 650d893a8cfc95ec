"""What an editor sees in the diff: doubt, checks, labels, pointers and the edition's schema."""

import re

import pytest
from lxml import etree

from docdater.corpus.writing import MODEL_RESP, Decision
from docdater.errors import InputError

ANY = """<zeroOrMore><choice>
  <text/><attribute><anyName/></attribute><ref name="any"/>
</choice></zeroOrMore>"""
STRICT = f"""<grammar xmlns="http://relaxng.org/ns/structure/1.0"><start><ref name="any"/></start>
<define name="any"><choice>
  <element><anyName><except><name>date</name><name>note</name><name>respStmt</name>
    <name>old</name></except></anyName>{ANY}</element>
  <element name="date"><attribute name="when"/><text/>
    <optional><attribute name="cert"><value>low</value></attribute></optional></element>
  NOTE
</choice></define></grammar>"""


def letter(date, title="A letter", more=""):
    return (
        f"<TEI><teiHeader><fileDesc><titleStmt><title>{title}</title>{more}</titleStmt></fileDesc>"
        f'<profileDesc><correspDesc><correspAction type="sent">{date}</correspAction></correspDesc>'
        "</profileDesc></teiHeader><text><body><dateline>23 Nov</dateline></body></text></TEI>"
    )


@pytest.fixture
def decide(tmp_path, applied):
    """Gives the copy, and the document that is read from it."""

    def run(xml, *decision, others=(), **given):
        (folder := tmp_path / "in").mkdir()
        for name, content in enumerate([xml, *others]):
            (folder / f"{name}.xml").write_text(content, "utf-8")
        read = applied([Decision("0.xml", *decision)], "in", **given)
        return (tmp_path / "out/0.xml").read_text("utf-8"), read["0.xml"]

    return run


def test_a_doubted_year_keeps_its_day_in_the_attributes(decide):
    copy, read = decide(letter(""), "17 Apr 1858?")
    assert '<date when="1858-04-17" evidence="conjecture" cert="low"/>' in copy
    assert [part.not_before[1:] for part in read.date.parts] == [(4, 17)] * 5


def test_an_attribute_that_is_corrected_later_wins_over_the_note(tmp_path, decide, applied):
    copy, _ = decide(letter(""), "17 Apr 1858?")
    (tmp_path / "b.xml").write_text(copy.replace('when="1858-04-17"', 'when="1859-04-17"'))
    assert str(applied([], "b.xml", out="again")["b.xml"].date) == "1859"


@pytest.mark.parametrize("where", ["header", "text"])
def test_confirming_a_date_only_records_who_checked_it(decide, where):
    date = '<date when="1859-11-23">23 Nov 1859</date>'
    xml = letter(date) if where == "header" else letter("").replace(">23 Nov<", f">{date}<")
    copy, read = decide(xml, "23 November 1859", "", "Ada Byron", ignore_inferred=True)
    note = '<note type="dating-check" resp="#Ada_Byron">Checked by Ada Byron.</note>'
    assert re.sub("<respStmt.*</respStmt>", "", copy).replace(note, "", 1) == xml != copy
    assert (str(read.date), read.date.inferred) == ("1859", False)


def test_confirming_a_rows_date_or_a_components_leaves_it_no_conjecture(tmp_path, applied, texts):
    (tmp_path / "list.csv").write_text("id,date\na,3 May 1850\nb,1851\n")
    (tmp_path / "ead.xml").write_text(
        '<ead><c id="a"><did><unitdate>3 May 1850</unitdate></did></c></ead>'
    )
    for labels in ("list.csv", "ead.xml"):
        decision = Decision("a", "1850-05-03", resp="Ada")
        read = applied([decision], texts, labels=labels, out=labels[:3], ignore_inferred=True)
        assert str(read["a"].date) == "1850"
        assert "Ada" in (tmp_path / labels[:3] / labels).read_text()


def test_an_outdated_label_is_named_and_left(decide, notes):
    copy, _ = decide(letter('<date when="1859-11-23">23 Nov [1859]</date>'), "23 Nov 1860")
    assert ">23 Nov [1859]</date>" in copy
    assert [note for note in notes if "'23 Nov [1859]'" in note and "--relabel" in note]


@pytest.mark.parametrize(
    ("old", "decided", "new"),
    [
        ("23 Nov [1859]", "23 Nov 1860", "23 Nov [1860]"),
        ("23 Nov [1859]", "23 Sept 1860", "23 [Sept 1860]"),
        ("23 Nov [1859]", "24 Nov 1859", "[24] Nov [1859]"),
        ("23 Nov [1859]", "23 Nov 1860?", "23 Nov [1860?]"),
        ("23 Nov [1859]", "23 Nov 1860 or 23 Nov 1862", "23 Nov [1860 or 1862]"),
        ("23 Nov [1859]", "about 3 June 1860", "[c. 3 June 1860]"),
        ("23 Nov [1859]", "after 3 June 1860", "[after 3 June 1860]"),
        ("23 November 1859", "23 Dec 1859", "23 [December] 1859"),
        ("23 Nov", "23 Nov 1860", "23 Nov [1860]"),
        ("[1859?]", "Feb 1860", "[Feb 1860]"),
        ("n.d.", "1860-1862", "[1860–1862]"),
        ("Nov. 23, [1859]", "23 Dec 1860", "[Dec.] 23, [1860]"),
        ("23. 11. [1859]", "23 Dec 1860", "23. [12. 1860]"),
        ("[23. März 1859]", "ante 2 Oct 1860", "[vor 2. Oktober 1860]"),
        ("23 novembre [1859]", "23 Aug 1860", "23 [août 1860]"),
    ],
)
def test_a_label_is_rewritten_in_its_editions_manner(decide, notes, old, decided, new):
    others = [letter(f"<date>4 {month} [1850]</date>") for month in ("Sept", "Oct")]
    others = [letter("<date>[4 août 1850]</date>")] if "novembre" in old else others
    xml = letter(f'<date when="1859-11-23">{old}</date>', f"To Lyell   {old}")
    copy, _ = decide(xml, decided, others=others * ("März" not in old), how={"relabel": True})
    root = etree.fromstring(copy)
    assert root.findtext(".//correspAction/date") == new
    assert root.findtext(".//title") == f"To Lyell   {new}"
    assert "<dateline>23 Nov</dateline>" in copy
    assert not [note for note in notes if "labelled" in note]


def test_a_label_keeps_its_markup_and_a_sorting_title_follows(decide):
    sorting = '<title type="iso-date" when-iso="1859-11-23">1859-11-23</title>'
    xml = letter('<date when="1859-11-23">23 Nov <supplied>1859</supplied></date>', more=sorting)
    copy, _ = decide(xml, "23 Nov 1860", how={"relabel": True})
    assert ">23 Nov <supplied>1860</supplied></date>" in copy
    assert sorting.replace("1859", "1860") in copy


@pytest.mark.parametrize(
    ("resp", "pointer"),
    [
        ("Ada Byron", "#ab"),
        ("#ab", "#ab"),
        ("#cd", "#cd"),
        ("2nd reader", "#_2nd_reader"),
        (MODEL_RESP, MODEL_RESP),
    ],
)
def test_a_pointer_is_declared_once_and_no_note_is_empty(decide, resp, pointer):
    copy, _ = decide(letter("", more='<editor xml:id="ab">Ada Byron</editor>'), "1860", "", resp)
    root = etree.fromstring(copy)
    assert set(root.xpath("//@resp")) == {pointer}
    assert root.xpath("//@xml:id").count(pointer[1:]) == 1
    assert all(note.text for note in root.iter("note"))


@pytest.mark.parametrize("error", ["", "<old/>"])
def test_what_a_schema_refuses_moves_into_the_note(tmp_path, decide, error):
    (schema := tmp_path / "strict.rng").write_text(
        STRICT.replace("NOTE", '<element name="note"><text/></element>')
    )
    xml = letter('<date when="1859-11-23"/>').replace("<text>", f"<text>{error}")
    copy, read = decide(xml, "1860", "high", MODEL_RESP, "Why.", how={"schema": schema})
    record = '(type="dating-decision" evidence="conjecture" cert="high" resp="#docdater")'
    assert f'<date when="1860"/><note>Why. {record}</note>' in copy
    assert etree.RelaxNG(file=schema).validate(etree.fromstring(copy.replace("<old/>", "")))
    assert (str(read.date), read.date.inferred, read.dated_by_model) == ("1860", True, True)


def test_a_schema_without_a_place_for_the_note_is_an_error(tmp_path, decide):
    (schema := tmp_path / "strict.rng").write_text(STRICT.replace("NOTE", ""))
    with pytest.raises(InputError, match=r"0\.xml: strict\.rng leaves no place"):
        decide(letter('<date when="1859"/>'), "1860", how={"schema": schema})
    assert not (tmp_path / "out").exists()


def test_cmif_has_only_the_attributes_that_it_allows(tmp_path, applied, texts):
    entry = '<correspDesc key="a"><correspAction type="sent"><date when="1700"/>'
    entry += "</correspAction></correspDesc>"
    (tmp_path / "cmif.xml").write_text(f"<TEI><teiHeader><titleStmt/>{entry}</teiHeader></TEI>")
    decision = Decision("a", "29 Feb 1700", "high", MODEL_RESP)
    read = applied([decision], texts, labels="cmif.xml", calendar="julian")["a"]
    root = etree.parse(tmp_path / "out/cmif.xml")
    assert {value.attrname for value in root.xpath("//@*")} == {"key", "type", "when", "evidence"}
    assert (str(read.date.not_before), read.dated_by_model) == ("1700-02-29", True)


def test_epidoc_keeps_its_method_its_custom_attributes_and_its_other_dates(decide):
    reuse = '<origDate type="reuse" datingMethod="#julian" when-custom="0420"/>'
    own = '<origDate datingMethod="#julian" notBefore-custom="0101" notAfter-custom="0200"/>'
    xml = letter("").replace(
        "</fileDesc>", f"<sourceDesc><origin>{own}{reuse}</origin></sourceDesc></fileDesc>"
    )
    copy, read = decide(xml, "AD 150-160")
    assert (
        '<origDate datingMethod="#julian" notBefore-custom="0150" notAfter-custom="0160" ev' in copy
    )
    assert reuse in copy
    assert str(read.date) == "150-160"


def imported_and_exported(ead):
    """ArchivesSpace keeps a date's wording, normal and certainty, and notes outside ``did``."""
    ead = re.sub(r"<note .*?</note>", "", ead)
    return re.sub(r' (?:label|altrender)="[^"]*"', "", ead)


def test_the_marks_survive_an_import_into_archivesspace(tmp_path, applied, texts):
    component = '<c id="{}"><did><unitdate normal="1800/1900">19th century</unitdate></did></c>'
    (tmp_path / "ead.xml").write_text(f"<ead>{component.format('a')}{component.format('b')}</ead>")
    decisions = [Decision("a", "1850", resp=MODEL_RESP), Decision("b", "3 May 1850?", resp="Ada")]
    before = applied(decisions, texts, labels="ead.xml", how={"native_columns": True})
    (tmp_path / "back.xml").write_text(
        imported_and_exported((tmp_path / "out/ead.xml").read_text())
    )
    after = applied([], texts, labels="back.xml", out="again")
    assert [after[key].dated_by_model for key in "ab"] == [True, False]
    assert all(after[key].date.same_days(before[key].date) for key in "ab")


def test_a_title_that_words_the_date_otherwise_is_rewritten_too(decide):
    dates = '<date when="1848-02-05">5 February 1848</date><date when="1848-02-06">6 Feb</date>'
    copy, _ = decide(
        letter(dates, "To May Brown [5 or 6 Feb 1848]"), "6 Feb 1849", how={"relabel": True}
    )
    assert "<title>To May Brown [6 Feb 1849]</title>" in copy
    assert copy.count("<date ") == 1


def test_a_julian_month_that_was_not_converted_reads_as_that_month(tmp_path, applied, texts):
    date = '<date when="1700-02" when-custom="1700-02" datingMethod="#julian"/>'
    (tmp_path / "a.xml").write_text(letter(date))
    (tmp_path / "ead.xml").write_text(
        '<ead><c id="a"><did><unitdate label="Decided date" normal="1700-02" calendar="julian">'
        "1700-02-01/1700-02-29</unitdate></did></c></ead>"
    )
    in_tei = applied([], "a.xml", calendar="julian")["a.xml"]
    in_ead = applied([], texts, labels="ead.xml", out="e", calendar="julian")["a"]
    assert in_tei.date.days == in_ead.date.days == ((1700, 2, 1), (1700, 2, 29))


def test_of_two_alternatives_the_chosen_one_takes_the_decision(decide):
    dates = '<date when="1865-09-27">27 Sept 1865</date><date when="1865-09-28">28 Sept 1865</date>'
    copy, _ = decide(letter(dates), "28 Sept 1865")
    assert etree.fromstring(copy).xpath("//date[@when]/text()") == ["28 Sept 1865"]


def test_a_label_is_worded_in_its_elements_calendar(decide):
    xml = letter('<date calendar="#julian">14 May [1677]</date>')
    copy, _ = decide(xml, "14 May 1678 O.S.", how={"relabel": True})
    assert 'when="1678-05-24" evidence="conjecture">14 May [1678]<' in copy


@pytest.mark.parametrize(
    ("answer", "said"), [("1859", "Left as they are"), ("1870", "stands against")]
)
def test_a_models_answer_does_not_displace_a_persons_date_unsaid(decide, notes, answer, said):
    _, read = decide(letter('<date when="1859"/>'), answer, "", MODEL_RESP)
    assert [note for note in notes if said in note]
    assert read.dated_by_model == (answer == "1870")
