"""TEI as editions publish it: with editors' divisions, and several documents in a file."""

import pytest

from docdater.corpus.collection import ReadOptions, iter_documents
from docdater.errors import InputError


def tei(body, header="", front="", attributes=""):
    text = f"<text><front>{front}</front><body>{body}</body></text>"
    return f"<TEI {attributes}><teiHeader>{header}</teiHeader>{text}</TEI>"


def letter(year, attributes="", more=""):
    dateline = f'<dateline><date when="{year}"/></dateline>' if year else ""
    return f"<div {attributes}>{dateline}<p>Sir</p>{more}</div>"


def sent(date, attributes=""):
    action = f'<correspAction type="sent"><persName>Ada</persName>{date}</correspAction>'
    return f"<correspDesc {attributes}>{action}</correspDesc>"


@pytest.fixture
def notes():
    return []


@pytest.fixture
def read(tmp_path, notes):
    def read(xml, labels="", **options):
        (tmp_path / "v.xml").write_text(xml, encoding="utf-8")
        (tmp_path / "list.csv").write_text(labels)
        inventory = tmp_path / "list.csv" if labels else None
        paths = [tmp_path / "v.xml"]
        return list(iter_documents(paths, inventory, ReadOptions(**options), notes.append))

    return read


def dates(documents):
    return {document.id.removeprefix("v.xml"): str(document.date) for document in documents}


EDITION = (
    '<div type="original"><p>thun</p></div><div type="normalized"><p>tun</p></div>'
    '<div type="translation"><dateline><date when="1990"/></dateline>'
    '<div type="text">do</div></div>'
)


def test_editors_divisions_are_left_out_with_their_dates_and_named_once(read, notes):
    [document] = read(tei(EDITION))
    assert (document.text, document.date.undated) == ("thun", True)
    [note] = notes
    assert all(word in note for word in ("'normalized'", "'translation'", "--tei-keep"))


def test_options_choose_another_version(read):
    options = {"tei_keep": ("div[@type='normalized']",), "tei_exclude": ("div[@type='original']",)}
    assert read(tei(EDITION), **options)[0].text == "tun"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ('<div type="normalized"><p>the only version</p></div>', "the only version"),
        (
            '<div type="edition"><head>Text</head><ab><expan><abbr>f</abbr><ex>ilius</ex></expan>'
            '</ab></div><div type="edition" subtype="transliteration"><ab>x</ab></div>'
            '<div type="edition" xml:lang="grc"><ab>υἱός</ab></div><div type="history">y</div>',
            "f\nυἱός",
        ),
        ("<p>a<gap/>b<milestone/>c</p>", "a b c"),
        ("<p><app><note>n</note><rdgGrp><rdg>a</rdg><rdg>b</rdg></rdgGrp></app></p>", "a"),
        ('<p>a <delSpan spanTo="#e"/>b</p><p><hi>c</hi><anchor xml:id="e"/>d</p>', "a\nd"),
        ('<p>a <delSpan spanTo="#nowhere"/>b</p>', "a b"),
        ('<p><corr sic="teh">the</corr></p>', "teh"),
        ("<p>" + "<hi>" * 250 + "deep" + "</hi>" * 250 + "</p>", "deep"),
        (
            '<p resp="#ed">On this letter</p><p>Sir</p><list type="notes"><item>n</item></list>',
            "Sir",
        ),
        ('<div resp="#ed"><p>all transcribed</p></div>', "all transcribed"),
        ('<p>Ave<ref type="footnote">1</ref> <seg type="translation">Hail</seg></p>', "Ave"),
        ('<p><seg type="comment">the</seg> <ref type="note">Origin</ref></p>', "the Origin"),
        ("<dateline><seg>Hotel</seg><seg>Graz</seg></dateline>", "Hotel Graz"),
        ('<ab>Imp <lb type="worddiv"/>erator</ab>', "Imperator"),
        ('<p><cit><quote>Ave</quote><cit type="translation">Hail</cit></cit></p>', "Ave"),
        ('<div><p>Sir</p></div><div type="editorsNote"><p>On this</p></div>', "Sir"),
    ],
    ids=range(16),
)
def test_the_writers_text(read, body, text):
    assert read(tei(body))[0].text == text


def test_a_translation_beside_its_source_is_no_second_document(read, notes):
    texts = '<text><body>Ave</body></text><text type="translation"><body>Hail</body></text>'
    xml = f"<TEI><text><group>{texts}</group></text></TEI>"
    assert [(one.id, one.text) for one in read(xml)] == [("v.xml", "Ave")]
    assert "<text type='translation'>" in notes[0]
    assert len(read(xml, tei_keep=("text[@type='translation']",))) == 2


def test_front_matter_is_named_and_can_be_kept(read, notes):
    xml = tei("<p>Sir</p>", front="<div><p>Preface</p><closer>Leeds</closer></div>")
    assert read(xml)[0].text == "Sir"
    assert "<front>" in notes[0]
    assert read(xml, tei_keep=("front",))[0].text == "Preface\nLeeds\nSir"


def test_a_transcription_by_lines_is_read_where_there_is_no_body(read):
    page = "<surface><zone><line>Dear</line><line>Sir</line></zone></surface>"
    assert read(f"<TEI><sourceDoc>{page}</sourceDoc></TEI>")[0].text == "Dear\nSir"


def test_a_dtds_named_characters_are_known_unless_the_file_declares_them(read):
    doctype = '<!DOCTYPE TEI SYSTEM "tei2.dtd" [<!ENTITY pound "L">]>'
    assert read(doctype + tei("<p>caf&eacute; &pound;1 &amp;c</p>"))[0].text == "café L1 &c"


ENTRIES = '<head>Diary</head><ab><date when="1850">x</date></ab><ab><date when="1857">x</date></ab>'
PRINTED = '<sourceDesc><bibl><date when="1887"/></bibl></sourceDesc>'
LATIN = 'xml:lang="la"'
TO_ADA = "<div><head>To Ada, 5 May {} (a copy)</head><p>Madam</p></div>"
MONDAY = '<div><p>Monday <date when="{}-05-05">5 May</date>. Rain.</p></div>'
CREATED = '<creation><date when="2015"/></creation>'


@pytest.mark.parametrize(
    ("xml", "remedy"),
    [
        (tei(ENTRIES, sent('<date when="1850"/>')), "--tei-split"),
        (tei(ENTRIES), "--tei-split"),
        (
            tei('<div xml:lang="la"><p>Ave</p></div><div xml:lang="en"><p>Hail</p></div>'),
            "--tei-ex",
        ),
        (tei("<p>x</p>", PRINTED), "--tei-date"),
        (tei(letter(1887), CREATED), "--tei-date"),
        (tei(letter(0, 'type="entry" when="1887"') * 2), "--tei-date"),
        (tei(letter(0, 'type="letter"') * 2, sent('<date when="1850"/>') * 2), "decls"),
        ('<?xml version="1.0" encoding="ISO-8859-1"?>' + tei("x"), "ISO-8859-1"),
        (tei(letter(0, 'type="letter"') + letter(0, 'type="vita"')), "div[@type='vita']"),
        (tei(f"<div>{letter(0, LATIN)}{letter(0)}</div>"), "several languages"),
        (tei(TO_ADA.format(1850) + TO_ADA.format(1857), CREATED), "--tei-split"),
        (tei(MONDAY.format(1850) + MONDAY.format(1857)), "--tei-split"),
        (tei('<milestone n="1850-01-01"/>x<milestone n="1857-01-01"/>y'), "--tei-split"),
        (tei(letter(0, 'type="entry" n="1850-01-01"') * 2), "--tei-date"),
        (tei("x", '<origin><date when-custom="1200">AH 1200</date></origin>'), "calendar 'ah'"),
    ],
    ids=range(15),
)
def test_a_doubt_is_told_with_what_settles_it(read, notes, xml, remedy):
    read(xml)
    assert remedy in notes[0]


@pytest.mark.parametrize(
    ("xml", "xpath", "expected"),
    [
        (tei(letter(1850), PRINTED), "bibl/date", {"": "1887"}),
        (tei(letter(1887), CREATED), "dateline/date", {"": "1887"}),
        (
            tei(letter(0, 'type="entry" n="1901-12"') + letter(0, 'type="entry" n="1905"')),
            "div/@n",
            {"#1901-12": "1901", "#1905": "1905"},
        ),
    ],
    ids=range(3),
)
def test_an_xpath_names_the_date(read, xml, xpath, expected):
    assert dates(read(xml, tei_date=xpath)) == expected


def test_a_dated_division_of_any_kind_and_inserted_letters_are_documents(read):
    typed = letter(1801, 'type="letter"') * 2 + letter(1803, 'type="memo"')
    assert dates(read(tei(typed))) == {"#1": "1801", "#2": "1801", "#3": "1803"}
    inserted = (
        f"<floatingText><body>{letter(year)}</body></floatingText>" for year in (1801, 1805)
    )
    assert dates(read(tei("".join(inserted)))) == {"#1": "1801", "#2": "1805"}


IMPRINT = '<titlePage><docImprint><docDate when="1925"/></docImprint></titlePage>'
ORIGIN = '<sourceDesc><origin><origDate when="1450"/><date when="1893"/></origin></sourceDesc>'


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        (tei("<p>x</p>", front=IMPRINT), "undated"),
        (tei("<p>x</p>", ORIGIN), "1450"),
        (tei('<dateline><date value="1862-10-19">Oct /62</date></dateline>'), "1862"),
        (tei("<dateline>Graz, 4. Mai 1887</dateline>"), "1887"),
        (tei("x", sent('<choice><date when="1848"/><date when="1851"/></choice>')), "1848-1851"),
        (tei("x", sent('<date when="1848" notBefore="1848" notAfter="1851"/>')), "1848-1851"),
        (tei(letter(1887, more=letter(1850, 'type="enclosure"'))), "1887"),
        (tei("x", sent('<date when="1848" notAfter="1851"/>')), "1848-1851"),
        (tei("x", sent('<date notBefore="1848" notAfter="9999"/>')), "post 1848"),
        (tei("x", sent('<date when="1848-05-04">4 May <date>48</date></date>')), "1848"),
        (tei("x", sent('<date when="850"/>')), "850"),
        (tei("x", '<origin notBefore="1450" notAfter="1500">Italy</origin>'), "1450-1500"),
        (
            tei("x", "<sourceDesc><provenance><origDate>1890</origDate></provenance></sourceDesc>"),
            "undated",
        ),
    ],
    ids=range(13),
)
def test_the_documents_own_date(read, xml, expected):
    assert dates(read(xml)) == {"": expected}


YEAR = '<div><head><date when="{0}"/></head>{1}</div>'
GROUP = "<TEI><text><group>" + "<text><body>{}</body></text>" * 2 + "</group></text></TEI>"


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        (
            tei(letter(1802, 'type="letter" xml:id="a"') + letter(None, 'type="letter"')),
            {"#a": "1802", "#2": "undated"},
        ),
        (
            tei(YEAR.format(1850, letter(1850) + letter(None)) + YEAR.format(1851, letter(1851))),
            {"#1": "1850", "#2": "1850", "#3": "1851"},
        ),
        (tei(letter(1802, 'n="7"') + letter(1803, 'n="7"')), {"#7-1": "1802", "#7-2": "1803"}),
        (tei(letter(1802) + letter(1803), sent('<date when="1802"/>')), {"": "1802"}),
        (GROUP.format(letter(1802), letter(1803)), {"#1": "1802", "#2": "1803"}),
        (
            f"<teiCorpus>{tei(letter(1810), attributes='n=' + repr('x'))}{tei('y')}</teiCorpus>",
            {"#x": "1810", "#2": "undated"},
        ),
        (
            tei("Intro").replace("</TEI>", f"{tei(letter(1810))}</TEI>"),
            {"": "undated", "#1": "1810"},
        ),
    ],
    ids=["typed", "diary", "numbers", "one letter", "group", "corpus", "nested"],
)
def test_a_file_of_several_documents_is_split(read, xml, expected):
    assert dates(read(xml)) == expected


def test_an_undated_entry_has_its_volumes_date_as_an_inferred_one(read):
    volume = tei(letter(1450, 'type="entry"') + letter(None, 'type="entry"'), ORIGIN)
    assert [(str(one.date), one.date.inferred) for one in read(volume)] == [
        *(("1450", False), ("1450", True))
    ]


def test_a_volumes_date_that_an_entry_contradicts_dates_no_other(read):
    volume = tei(letter(1457, 'type="entry"') + letter(None, 'type="entry"'), ORIGIN)
    assert dates(read(volume)) == {"#1": "1457", "#2": "undated"}


@pytest.mark.parametrize(
    "heading", ["<head><hi>{}</hi></head>", "<label>Monday {}</label>", "<pb/><ab>{}</ab>"]
)
def test_a_journal_is_split_however_its_days_are_headed(read, heading):
    days = (heading.format(f'<date when="{year}-05-01">1 May</date>') for year in (1850, 1857))
    journal = tei("".join(f"<div>{day}<p>Rain.</p></div>" for day in days), CREATED)
    assert dates(read(journal)) == {"#1": "1850", "#2": "1857"}


def test_a_duration_is_not_taken_for_its_start(read):
    with pytest.raises(InputError, match="from and to"):
        read(tei("x", sent('<date when="1850" dur="P5Y"/>')))


def test_each_letter_of_a_volume_has_its_own_header_and_fields(read, notes):
    header = sent('<date when="1810"/>', 'xml:id="c1"') + sent("", 'xml:id="c2"')
    body = "<p>Preface</p>" + letter(None, 'type="letter" decls="#c1"', "<stamp>Graz</stamp>")
    first, second = read(tei(body + letter(None, 'type="letter"'), header))
    assert (str(first.date), first.extra) == ("1810", {"sender": "Ada", "postmark": "Graz"})
    assert (second.text, second.extra) == ("Sir", {})
    assert "text between the documents" in notes[-1]


def test_entries_that_are_paragraphs_give_their_span_until_an_xpath_splits_them(read, notes):
    diary = tei("".join(f'<p><date when="{year}">1 May</date> Rain.</p>' for year in (1850, 1857)))
    assert dates(read(diary)) == {"": "1850-1857"}
    assert "--tei-split" in notes[0]
    assert dates(read(diary, tei_split="//body/p")) == {"#1": "1850", "#2": "1857"}
    assert dates(read(tei(letter(1802) + letter(1803)), tei_split="//body")) == {"": "1802-1803"}


def test_an_inventory_dates_a_volume_or_its_documents(read):
    volume = tei(
        "".join(
            letter(y, f'type="letter" n="{n}"') for n, y in zip("abc", (1802, 0, 0), strict=True)
        )
    )
    found = dates(read(volume, "id,date\nv,1800-1810\nc,1805\n"))
    assert found == {"v#a": "1802", "v#b": "1800-1810", "c": "1805"}


def test_xinclude_is_said_not_to_be_followed(read, notes, tmp_path):
    (tmp_path / "other.xml").write_text("<p>other</p>")
    include = '<include xmlns="http://www.w3.org/2001/XInclude" href="other.xml"/>'
    assert read(tei(f"<p>own</p>{include}"))[0].text == "own"
    assert "XInclude was not followed" in notes[0]
