"""Decisions into TEI, CMIF and EAD."""

import re
from zipfile import ZipFile

import pytest
from lxml import etree

from docdater.chronology.written import parse_date
from docdater.corpus.collection import iter_documents
from docdater.corpus.writing import MODEL_RESP, Decision
from docdater.errors import InputError

SENT = '<profileDesc><correspDesc><correspAction type="sent">{}</correspAction></correspDesc>'
SENT += "</profileDesc>"
LETTER = """<?xml version='1.0' encoding="{}"?>\r
<!-- <date when="1700"/> -->\r
<t:TEI xmlns:t="http://www.tei-c.org/ns/1.0"><t:teiHeader><t:titleStmt/><t:profileDesc><t:correspDesc>\r
  <t:correspAction  type = 'sent'>\r
    <t:date n='a>b' notBefore='1850'\r
      notAfter="1860" cert='low' >4 [Aug] 185&#56;</t:date >\r
  </t:correspAction></t:correspDesc></t:profileDesc></t:teiHeader>\r
<t:text><t:body><t:p>Caffè <![CDATA[<p>]]></t:p></t:body></t:text></t:TEI>"""
EAD = """<ead><eadheader/><archdesc><did><unittitle>Papers</unittitle></did><dsc>
<c><did><unitid>a</unitid><unitdate normal="1800/1900">19th c.</unitdate></did></c>
<c><did><unitid>b</unitid><unittitle>Bill, <unitdate>1700</unitdate></unittitle></did></c>
</dsc></archdesc></ead>"""


def tei(header="", body="<p>Dear Ada</p>"):
    header = f"<teiHeader><fileDesc><titleStmt/></fileDesc>{header}</teiHeader>"
    return f"<TEI>{header}<text><body>{body}</body></text></TEI>"


def path_to(element):
    return "/".join(one.tag for one in [element, *element.iterancestors()][::-1])


@pytest.mark.parametrize("encoding", ["UTF-8", "ISO-8859-1", "UTF-16", "windows-1250"])
def test_only_the_decision_differs(tmp_path, applied, encoding):
    source = LETTER.format(encoding).replace("è", "é")
    (tmp_path / "a.xml").write_bytes(source.encode(encoding))
    decision = Decision("a.xml", "18 Nov 1859", "High", "Ada Byron", "α < β\n& \x1b]]>")
    (read,) = applied([decision], "a.xml").values()
    expected = source.replace(" notBefore='1850'\r\n      notAfter=\"1860\"", "").replace(
        "cert='low'", 'cert=\'high\' when="1859-11-18" evidence="conjecture" resp="#Ada_Byron"'
    )
    notes = (
        '\r\n    <t:note type="dating-decision" resp="#Ada_Byron">α &lt; β\r\n&amp; \ufffd]]&gt;'
        '</t:note>\r\n    <t:note type="replaced-date">notBefore="1850" notAfter="1860" '
        'cert="low"</t:note>'
    )
    declared = (
        '<t:titleStmt><t:respStmt xml:id="Ada_Byron"><t:resp>Dating</t:resp>'
        "<t:name>Ada Byron</t:name></t:respStmt></t:titleStmt>"
    )
    expected = expected.replace("<t:titleStmt/>", declared)
    expected = expected.replace("</t:date >", "</t:date >" + notes)
    assert (tmp_path / "out/a.xml").read_bytes() == expected.encode(encoding, "xmlcharrefreplace")
    assert (str(read.date.not_before), read.date.inferred) == ("1859-11-18", True)
    assert not read.dated_by_model


@pytest.mark.parametrize(
    ("header", "place"),
    [
        ("", "profileDesc/creation/date"),
        ("<revisionDesc/>", "profileDesc/creation/date"),
        ("<profileDesc/>", "profileDesc/creation/date"),
        (
            "<profileDesc><creation>Rome, <date>1700</date></creation></profileDesc>",
            "creation/date",
        ),
        ('<title type="iso-date">1700-01-02</title>', "profileDesc/creation/date"),
        (SENT.format(""), "correspAction/date"),
        (SENT.format("<p>Unknown</p>"), "correspAction/p/date"),
        (SENT.format('<date when="1700"/><date when="1701"/>'), "correspAction/date"),
        (SENT.format("").replace("sent", "received"), "correspAction/date"),
        (
            '<sourceDesc><origDate notBefore-custom="0001" precision="low"/></sourceDesc>',
            "origDate",
        ),
    ],
)
def test_the_date_goes_into_the_header(tmp_path, applied, header, place):
    body = '<dateline><date when="1600">1600</date></dateline><p>Dear Ada</p>'
    (tmp_path / "a.xml").write_text(tei(header, body))
    for out, source in (("out", "a.xml"), ("again", "out/a.xml")):
        read = applied([Decision("a.xml", "1859", "low", MODEL_RESP)], source, out=out)["a.xml"]
        assert (str(read.date), read.date.inferred, read.dated_by_model) == ("1859", True, True)
    copy = (tmp_path / "out/a.xml").read_text()
    assert copy == (tmp_path / "again/a.xml").read_text()
    assert body in copy
    assert all(year in copy for year in re.findall(r"\d{4}", header))
    (date,) = etree.fromstring(copy).xpath("teiHeader//*[@when or @when-custom]")
    assert path_to(date).endswith(place)
    assert "<revisionDesc/><profileDesc" not in copy


@pytest.mark.parametrize(
    ("written", "calendar", "attributes", "normal"),
    [
        ("December 1901", "gregorian", 'when="1901-12"', "1901-12"),
        ("ca. 1859", "gregorian", 'when="1859" precision="low"', "1859"),
        ("post 4.3.1859", "gregorian", 'notBefore="1859-03-04"', None),
        ("15 March 44 BC", "gregorian", 'when="-0044-03-15"', "-0043-03-15"),
        ("1 BC - AD 14", "gregorian", 'notBefore="-0001" notAfter="0014"', "0000/0014"),
        ("3 Feb 1720/21", "gregorian", 'when="1721-02-14"', "1721-02-14"),
        ("29 Feb 1700", "julian", 'when="1700-03-11" when-custom="1700-02-29"', "1700-03-11"),
        (
            "Feb 1700",
            "julian",
            'notBefore="1700-02-11" notAfter="1700-03-11" when-custom="1700-02"',
            "1700-02-11/1700-03-11",
        ),
        ("15 March 44 BC", "julian", 'when="-0044-03-13" when-custom="-0044-03-15"', "-0043-03-13"),
        ("ante 25 Dec 1700", "julian", 'notAfter="1701-01-05" notAfter-custom="1700-12-25"', None),
    ],
)
def test_eras_and_calendars(tmp_path, applied, texts, written, calendar, attributes, normal):
    (tmp_path / "a.xml").write_text(tei())
    (tmp_path / "ead.xml").write_text(EAD)
    days = parse_date(written, calendar=calendar).days
    read = applied([Decision("a.xml", written)], "a.xml", calendar=calendar)
    assert read["a.xml"].date.days == days
    assert f"<date {attributes} " in (tmp_path / "out/a.xml").read_text()
    read = applied([Decision("a", written)], texts, labels="ead.xml", out="e", calendar=calendar)
    assert read["a"].date.days == days
    assert etree.parse(tmp_path / "e/ead.xml").find(".//unitdate").get("normal") == normal


@pytest.mark.parametrize(
    "source",
    [
        f"<teiCorpus><teiHeader/>{tei()}{tei()}{tei(SENT.format('<date>1700</date>'))}</teiCorpus>",
        tei(body="<div><p><date>1700</date> Rain</p></div>" * 3),
        tei(
            '<correspDesc xml:id="x"><correspAction type="sent"/></correspDesc><correspDesc '
            'xml:id="y"><correspAction type="sent"><date>1700</date></correspAction></correspDesc>',
            "".join(f'<div type="letter" decls="#{key}"><p>Sir</p></div>' for key in "xyy"),
        ),
        "<TEI><text><group>" + "<text><body><p>Sir</p></body></text>" * 3 + "</group></text></TEI>",
    ],
)
def test_each_part_of_a_file_takes_its_own_decision(tmp_path, applied, source):
    (tmp_path / "v.xml").write_text(source)
    before = list(iter_documents([tmp_path / "v.xml"], notify=len))
    decisions = [Decision("v.xml#1", "1801", resp=MODEL_RESP), Decision("v.xml#2", "1802", "low")]
    read = list(applied(decisions, "v.xml").values())
    assert [str(one.date) for one in read] == ["1801", "1802", str(before[2].date)]
    assert [one.dated_by_model for one in read] == [True, False, False]
    assert [one.text for one in read] == [one.text for one in before]
    read = applied([Decision("v.xml#1", "1811", resp="AB")], "out/v.xml", out="again")["v.xml#1"]
    assert (str(read.date), read.dated_by_model) == ("1811", False)


@pytest.mark.parametrize(("header", "note"), [("<eadheader/>", "note"), ("<control/>", "didnote")])
def test_a_finding_aid_only_gains_elements(tmp_path, applied, texts, header, note):
    (tmp_path / "ead.xml").write_text(source := EAD.replace("<eadheader/>", header))
    decisions = [
        Decision("a", "1859", "low", "Ada", "A & B"),
        Decision("b", "1860", "", MODEL_RESP),
    ]
    for out, labels in (("out", "ead.xml"), ("again", "out/ead.xml")):
        a, b, _ = applied(decisions, texts, labels=labels, out=out).values()
        assert (str(a.date), a.date.inferred, a.dated_by_model) == ("1859", True, False)
        assert (str(b.date), b.dated_by_model) == ("1860", True)
    copy = (tmp_path / "again/ead.xml").read_text()
    assert re.sub(r'<(\w+) label="Decided date".*?</\1>', "", copy) == source
    did = etree.fromstring(copy).find(".//c/did")
    assert [one.tag for one in did] == ["unitid", "unitdate", note, "unitdate"]
    assert "".join(did[2].itertext()) == "A & B. Decided by: Ada. Certainty: low."


def test_cmif_takes_decisions_and_a_document_without_a_row_gets_a_table(tmp_path, applied, texts):
    letters = '<correspDesc key="a"/><correspDesc key="b"><correspAction type="sent">'
    letters += '<date from="1700" to="1710"/></correspAction></correspDesc>'
    (tmp_path / "cmif.xml").write_text(tei(letters, "<p/>"))
    decisions = [Decision("a", "1859", "low"), Decision("b", "1860", resp=MODEL_RESP)]
    a, b, _ = applied([*decisions, Decision("c.txt", "1861")], texts, labels="cmif.xml").values()
    assert (str(a.date), a.date.inferred, a.dated_by_model) == ("1859", True, False)
    assert (str(b.date), b.dated_by_model) == ("1860", True)
    assert "c.txt,1861" in (tmp_path / "out/decided-dates.csv").read_text()


def test_a_name_with_a_separate_accent_is_one_pointer(tmp_path, applied):
    (tmp_path / "a.xml").write_text(tei())
    applied([Decision("a.xml", "1859", resp="Mu\u0308ller")], "a.xml")
    assert 'resp="#Müller"' in (tmp_path / "out/a.xml").read_text(encoding="utf-8")


def test_a_zip_is_unpacked_within_the_folder(tmp_path, applied):
    with ZipFile(tmp_path / "in.zip", "w") as archive:
        archive.writestr("../../box/a.xml", tei())
        archive.writestr("/b.xml", tei(body="<p>Other</p>\r\n"))
        archive.writestr("old.xml", tei().replace("TEI>", "TEI.2>"))
    read = applied([Decision("box/a.xml", "1859"), Decision("old.xml", "1860")], "in.zip")
    assert [str(one.date) for one in read.values()] == ["undated", "1859", "1860"]
    assert (tmp_path / "out/b.xml").read_bytes() == tei(body="<p>Other</p>\r\n").encode()
    assert "1860" not in (tmp_path / "out/old.xml").read_text()


def test_a_date_from_an_entity_is_refused(tmp_path, applied):
    doctype = "<!DOCTYPE TEI [<!ENTITY d \"<date when='1700'/>\">]>"
    (tmp_path / "a.xml").write_text(doctype + tei(SENT.format("&d;")))
    with pytest.raises(InputError, match=r"a\.xml: its <date> comes from an entity"):
        applied([Decision("a.xml", "1859")], "a.xml")
    assert [path.name for path in tmp_path.iterdir()] == ["a.xml"]


def test_darwins_letters_read_back(tmp_path, applied, corpora):
    source = corpora / "tei" / "darwin.zip"
    before = list(iter_documents([source], notify=len))
    dates = {one.id: f"{1830 + n % 50}-03-{1 + n % 28:02}" for n, one in enumerate(before[::4])}
    read = applied([Decision(*pair, "low", "AB", "Why") for pair in dates.items()], source)
    assert [one.text for one in read.values()] == [one.text for one in before]
    assert {name: str(read[name].date.not_after) for name in dates} == dates
    with ZipFile(source) as archive:
        for name in read:
            is_same = archive.read(name) == (tmp_path / "out" / name).read_bytes()
            assert is_same == (name not in dates)
