"""TEI as editions publish it: with editors' divisions, and several documents in a file."""

import pytest

from docdater.corpus.collection import ReadOptions, iter_documents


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
    ],
    ids=range(8),
)
def test_the_writers_text(read, body, text):
    assert read(tei(body))[0].text == text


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
    ],
    ids=range(7),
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
