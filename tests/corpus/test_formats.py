import io
import os
import zipfile
from pathlib import Path

import docx
import odfdo
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from docdater.chronology.interval import Interval
from docdater.corpus.collection import ReadOptions, iter_documents
from docdater.errors import InputError, SettingsError

ALTO = """<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Layout><Page>
<TextBlock>
  <TextLine><String CONTENT="Ein"/><SP/>
    <String CONTENT="Zuk" SUBS_TYPE="HypPart1" SUBS_CONTENT="Zucker"/><HYP CONTENT="-"/></TextLine>
  <TextLine><String CONTENT="ker" SUBS_TYPE="HypPart2" SUBS_CONTENT="Zucker"/><SP/>
    <String CONTENT="im"/><SP/><String CONTENT="Kaf"/><HYP CONTENT="¬"/></TextLine>
  <TextLine><String CONTENT="fee"/><SP/><String CONTENT="ge-"/></TextLine>
  <TextLine><String CONTENT="nügt."/></TextLine>
</TextBlock>
<TextBlock><TextLine><String CONTENT="Ende"/></TextLine></TextBlock>
</Page></Layout></alto>"""

PAGE = """<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"><Page>
<ReadingOrder><OrderedGroup>
  <RegionRefIndexed index="10" regionRef="second"/><RegionRefIndexed index="9" regionRef="first"/>
</OrderedGroup></ReadingOrder>
<TextRegion id="unlisted"><TextEquiv><Unicode>P.S.</Unicode></TextEquiv></TextRegion>
<TextRegion id="second">
  <TextLine custom="readingOrder {index:1;}">
    <Word><TextEquiv><Unicode>sto</Unicode></TextEquiv></Word></TextLine>
  <TextLine custom="readingOrder {index:0;}">
    <TextEquiv index="2"><Unicode>a pra¬</Unicode></TextEquiv>
    <TextEquiv index="1"><Unicode>a pre¬</Unicode></TextEquiv></TextLine>
</TextRegion>
<TextRegion id="first">
  <TextLine><Word><TextEquiv><Unicode>Caro</Unicode></TextEquiv></Word>
    <TextEquiv><Unicode>Caro amico,</Unicode></TextEquiv></TextLine>
  <TextEquiv><Unicode>Caro amico,</Unicode></TextEquiv>
</TextRegion>
</Page></PcGts>"""


def tei(body="<p>x</p>", header=""):
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><publicationStmt>'
        f'<date when="2020"/></publicationStmt></fileDesc>{header}</teiHeader>'
        f"<text><front><p>Preface</p></front><body>{body}</body></text></TEI>"
    )


def sent(date):
    return (
        '<profileDesc><correspDesc><correspAction type="received"><date when="1999"/>'
        f'</correspAction><correspAction type="sent">{date}</correspAction>'
        "</correspDesc></profileDesc>"
    )


def saved(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def pdf(*pages):
    writer = PdfWriter()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    fonts = DictionaryObject({NameObject("/F"): font})
    for lines in pages:
        page = writer.add_blank_page(200, 200)
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        stream = DecodedStreamObject()
        shown = "".join(f"({line}) Tj 0 -14 Td " for line in lines)
        stream.set_data(f"BT /F 12 Tf 10 180 Td {shown}ET".encode())
        page.replace_contents(stream)
    return saved(writer.write)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")

    def read(content, name="a.xml", notify=print, **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        documents = list(iter_documents([folder / name], None, ReadOptions(**options), notify))
        return documents[0]

    return read


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<p>Lie<hi>b</hi>er <!-- c -->Freund</p><p>Gruß</p>", "Lieber Freund\nGruß"),
        ("<p>so<space/>sehr<note>a remark</note>!</p>", "so sehr!"),
        ("<p>ein <subst>\n<del>b</del>\n<add>g</add>\n</subst>uter</p>", "ein guter"),
        ("<p><choice> <reg>Tür</reg> <orig>Thür</orig> </choice>en</p>", "Thüren"),
        ("<p><app><rdg>b</rdg><lem>a</lem></app> <app><rdg>c</rdg><rdg>d</rdg></app></p>", "a c"),
        ("<p>one<lb/>two</p><lg><l>three</l><l>four</l></lg>", "one two\nthree\nfour"),
        ('<p>Zu\n <lb break="no"/>kunft, Her-<lb break="no"/>kunft</p>', "Zukunft, Herkunft"),
        ("<p>Zu-\n <lb/>kunft, Her¬<lb/><pb/><fw>12</fw><lb/> kunft</p>", "Zukunft, Herkunft"),
        ("<p>Süd-<lb/>Tirol, Ein-<lb/>und Ausgang</p>", "Süd-Tirol, Ein- und Ausgang"),
        ("<p>Trost- oder Rat - <lb/>so</p>", "Trost- oder Rat - so"),
        ("<p>Zu<pb/>kunft.<pb/>Dann</p>", "Zukunft. Dann"),
        ("<p><forename>Anna</forename><surname>Berg</surname></p>", "Anna Berg"),
    ],
)
def test_tei_gives_the_authors_text(read, body, text):
    assert read(tei(body)).text == text


@pytest.mark.parametrize(
    ("document", "date"),
    [
        (tei(), Interval()),
        (tei(header=sent('<date when="1887-11-04">1700</date>')), Interval(1887, 1887)),
        (tei(header=sent('<date notBefore="1861-03" notAfter="1865"/>')), Interval(1861, 1865)),
        (tei(header=sent('<date notAfter="1865-04-15"/>')), Interval(None, 1865)),
        (tei(header=sent('<date from-iso="1861-03"/>')), Interval(1861, None)),
        (tei(header=sent('<date when="1887" cert="low"/>')), Interval(1885, 1889)),
        (tei(header=sent("<date>um 1887</date>")), Interval(1885, 1889)),
        (tei(header='<sourceDesc><origDate when="1887"/></sourceDesc>'), Interval(1887, 1887)),
        (tei(header='<sourceDesc><bibl><date when="1975"/></bibl></sourceDesc>'), Interval()),
        (tei(header='<title type="iso-date">1887-11-04</title>'), Interval(1887, 1887)),
        (tei("<dateline>Graz, <date>4. 11. 1887</date></dateline>"), Interval(1887, 1887)),
        (tei("<dateline>Graz, <date>4. 11.</date></dateline>"), Interval()),
        (tei('<p><date when="1887-11-04">4/11</date> Regen.</p>'), Interval(1887, 1887)),
        (tei('<p>Seit <date when="1848">damals</date>.</p>'), Interval()),
    ],
)
def test_tei_gives_the_documents_date_not_the_editions(read, document, date):
    assert read(document).date == date


@pytest.mark.parametrize("xpath", ["//dateline", "dateline", ".//tei:dateline", "head | dateline"])
def test_tei_exclude_drops_text_but_not_the_date(read, xpath):
    body = '<div><dateline><date when="1887">1887</date></dateline><p>Ciao</p></div>'
    document = read(tei(body), tei_exclude=(xpath,))
    assert (document.text, document.date) == ("Ciao", Interval(1887, 1887))


@pytest.mark.parametrize("xpath", ["//p[", "//p/text()", "count(//p)", "//other:p"])
def test_tei_exclude_must_select_elements(read, xpath):
    with pytest.raises(SettingsError, match="not an XPath that selects elements"):
        read(tei(), tei_exclude=(xpath,))


def test_xml_expands_its_own_entities_and_no_outside_ones(read, tmp_path):
    assert read('<!DOCTYPE TEI [<!ENTITY e "città">]>' + tei("<p>&e;</p>")).text == "città"
    (tmp_path / "other.txt").write_text("outside")
    doctype = f'<!DOCTYPE TEI [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(InputError, match="outside entities are never loaded"):
        read(doctype + tei("<p>&e;</p>"))


def test_the_sample_editions():
    folder = os.environ.get("DOCDATER_TEST_DATA")
    if not folder:
        pytest.skip("DOCDATER_TEST_DATA does not name the folder that holds corpora/tei")
    documents = list(iter_documents([Path(folder) / "corpora" / "tei"]))
    assert [(document.date.earliest, document.date.latest) for document in documents] == [
        *((year, year) for year in (1900, 1914, 1925)),
        (1891, 1900),
        *((year, year) for year in (1899, 1905, 1911, 1928)),
    ]
    assert len(documents[3].text.split()) == 20


def test_alto_gives_a_divided_word_once(read):
    assert read(ALTO).text == "Ein Zucker im Kaffee genügt.\nEnde"


def test_page_follows_the_reading_order_with_one_reading_a_line(read):
    assert read(PAGE).text == "Caro amico,\na presto\nP.S."


def test_word_with_a_table_tracked_changes_and_a_header(read):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Running head"
    paragraph = document.add_paragraph("Caro ")._p
    paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:t>nemico</w:t></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>amico</w:t></w:r></w:ins>"))
    document.add_table(1, 1).cell(0, 0).text = "città"
    assert read(saved(document.save), "a.docx").text == "Caro amico\ncittà"


def test_word_leaves_out_text_that_is_hidden_by_a_mark_or_a_style(read):
    document = docx.Document()
    document.styles["Strong"].font.hidden = True
    paragraph = document.add_paragraph("Caro ")
    paragraph.add_run("1887 ").font.hidden = True
    paragraph.add_run("1888 ", "Strong")
    paragraph.add_run("amico", "Strong").font.hidden = False
    assert read(saved(document.save), "a.docx").text == "Caro amico"


def odt():
    document = odfdo.Document("text")
    document.body.clear()
    paragraph = odfdo.Paragraph("Caro  amico\nGraz")
    paragraph.insert_note(after="amico", note_id="n", citation="1", body="Written in 1887.")
    document.body.extend([odfdo.Header(1, "Città"), paragraph])
    return saved(document.save)


HOCR = """<html><body><div class="ocr_page"><p class="ocr_par">
<span class="ocr_header"><span class="ocrx_word">Ein</span><span class="ocrx_word">Zu-</span></span>
<span class="ocr_line"><span class="ocrx_word"><ins>cker</ins><del>cher</del></span></span></p>
<p class="ocr_par"><span class="ocr_line">Das Ende</span></p></div></body></html>"""
HTML = """<title>1887</title><nav>Home</nav><p>Caro&nbsp;<b>a</b>mico<br>Graz<script>x()</script>
<table><tr><td>citt&agrave;<td>bella<td hidden>1887</table>"""
MARKDOWN = "---\ndate: 1887\n---\n# Graz\n\n4. März\n\n*Caro* [amico](b.md)<!-- 1887 -->\n"
RTF = r"{\rtf1\ansi\ansicpg1250{\header 1887}\'a3\'f3d\'9f\par a\cell b\u-10179?\u-8704?}"


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("a.hocr", HOCR, "Ein Zucker\nDas Ende"),
        ("a.xml", HOCR, "Ein Zucker\nDas Ende"),
        ("a.html", HTML, "Caro amico\nGraz\ncittà\nbella"),
        ("a.htm", '<meta charset="windows-1250"><p>Łódź'.encode("cp1250"), "Łódź"),
        ("a.md", MARKDOWN, "Graz\n4. März\nCaro amico"),
        ("a.md", MARKDOWN.replace("\n", "\r"), "Graz\n4. März\nCaro amico"),
        ("a.html", "<main></main><form>a</form><form>b</form></html><p>c", "a\nb\nc"),
        ("a.md", "a <title lost> <u>b</u>\n\n<illegible>\n\nc", "a <title lost> b\n<illegible>\nc"),
        ("a.md", "a[^1] b\n\n[^1]: Of 1887.\n\n    More.\n\nc", "a b\nc"),
        ("a.rtf", RTF, "Łódź\na\nb😀"),
        ("a.rtf", r"{\rtf1\mac\ansicpg10000 Gr\'9f\'a7e}", "Grüße"),
        ("a.odt", odt(), "Città\nCaro  amico\nGraz"),
        ("a.xml", '<alto><TextLine><String CONTENT="Graz"/></TextLine></alto>', "Graz"),
    ],
    ids=lambda value: value if len(value) < 7 else "",
)
def test_a_format_gives_the_text_that_it_shows(read, name, content, text):
    assert read(content, name).text == text


def test_another_encoding_is_named_and_can_be_chosen(read):
    notes = []
    assert read("Łódź".encode("cp1250"), "a.txt", notes.append).text != "Łódź"
    assert "read as Windows-1252; if letters look wrong, give --encoding" in notes[0]
    for saved_as in ("cp1250", "utf-8", "utf-16"):
        for name, header in (("a.txt", ""), ("a.csv", "text\n")):
            assert read(f"{header}Łódź".encode(saved_as), name, encoding="cp1250").text == "Łódź"
    with pytest.raises(SettingsError, match="--encoding 'polish' is unknown"):
        read("x", "a.txt", encoding="polish")


def test_pdf_joins_divided_words_and_mentions_pages_without_text(read):
    notes = []
    document = read(pdf(["Dear fri-", "end,"], [], ["Yours"]), "a.pdf", notes.append)
    assert document.text == "Dear friend,\nYours"
    assert "no text on 1 of 3 pages" in notes[0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf([]), "needs OCR"),
        ("a.pdf", b"text", "cannot be read as PDF"),
        ("a.docx", b"text", "cannot be read as a Word document"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\x8d", "not text in UTF-8"),
        ("a.xml", "<TEI><text>", "not well-formed XML.*line 1"),
        ("a.xml", "<TEI/>", "without a <body>"),
        ("a.xml", "<a>" * 300 + "</a>" * 300, "nested more than 256 levels"),
        ("a.html", "<div>" * 3000 + "lost", "nested more than 256 levels"),
        ("a.md", ">" * 200 + " lost", "nested more than 100 levels"),
        ("a.jsonl", '{"text": ' + "[" * 300 + "]" * 300 + "}", "row 1: it is nested more than"),
        ("a.jsonl", "[" * 100_000, "row 1: it is nested more than"),
        ("a.rtf", "text", "not RTF"),
        ("a.odt", "text", "cannot be read as an OpenDocument text"),
        ("a.xml", tei(header=sent("<date>Ostern</date>")), r"a\.xml: the date 'Ostern'"),
    ],
    ids=lambda value: value if len(value) < 35 and isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_the_cause(read, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content, name)


def _samples():
    workbook = openpyxl.Workbook()
    workbook.active.append(["text"])
    workbook.active.append(["ciao"])

    spreadsheet = odfdo.Document("spreadsheet")
    spreadsheet.body.get_table(0).set_values([["text"], ["ciao"]])

    def write_zip(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(zipfile.ZipInfo("a.txt"), "ciao")

    return {
        "a.txt": "La città\n".encode("utf-16"),
        "a.csv": 'id;date;text\n1;1887;"città\nbella"\n2;;x\n'.encode(),
        "a.tsv": b"file\tdate\na.txt\t1887\n",
        "a.jsonl": b'{"id": 1, "date": "1887", "text": "\\u00e8"}\n{"text": null}\n',
        "a.xlsx": saved(workbook.save),
        "a.parquet": saved(lambda file: pq.write_table(pa.table({"text": ["ciao"]}), file)),
        "tei.xml": tei(
            "<p>a<choice><sic>b</sic></choice></p>", sent('<date when="1887"/>')
        ).encode(),
        "alto.xml": ALTO.encode(),
        "page.xml": PAGE.encode(),
        "a.docx": saved(docx.Document().save),
        "a.pdf": pdf(["ciao"]),
        "a.hocr": HOCR.encode(),
        "a.html": HTML.encode(),
        "a.md": MARKDOWN.encode(),
        "a.rtf": RTF.encode(),
        "a.odt": odt(),
        "a.ods": saved(spreadsheet.save),
        "volume.xml": tei('<div type="letter" n="a"><dateline>1887</dateline></div>' * 2).encode(),
        "a.zip": saved(write_zip),
    }


SAMPLES = _samples()
DAMAGE = st.tuples(
    st.integers(0, 999),
    st.integers(0, 20),
    st.binary(max_size=4) | st.sampled_from([b'"', b"\n", b";", b"<", b"\0"]),
)


@pytest.mark.parametrize("name", SAMPLES)
@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(damages=st.lists(DAMAGE, max_size=3))
def test_a_damaged_file_gives_a_document_or_our_error(read, name, damages):
    data = SAMPLES[name]
    for thousandths, lost, added in damages:
        at = len(data) * thousandths // 1000
        data = data[:at] + added + data[at + lost :]
    try:
        outcome = read(data, name).source
    except InputError as error:
        outcome = str(error)
    assert name in outcome
