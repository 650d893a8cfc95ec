"""What an edition's files and catalogues say of its dates, found without an option."""

import pytest

from docdater.chronology.naming import date_name
from docdater.corpus.collection import ReadOptions, iter_documents
from docdater.corpus.reading.formats.markup import parse
from docdater.corpus.reading.formats.tei.offers import as_edited


def tei(source="", body="<p>The roof is mended.</p>", header="", around=("", "")):
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0" xmlns:my="urn:my"><teiHeader><fileDesc>'
        "<publicationStmt><date>2011</date></publicationStmt>"
        f"<sourceDesc>{source}</sourceDesc></fileDesc>{header}</teiHeader>"
        f"<text>{around[0]}<body>{body}</body>{around[1]}</text></TEI>"
    )


def sent(dates):
    return f'<correspDesc><correspAction type="sent">{dates}</correspAction></correspDesc>'


@pytest.fixture
def notes():
    return []


@pytest.fixture
def read(tmp_path, notes):
    def run(*files, labels=(), **options):
        (folder := tmp_path / "letters").mkdir(exist_ok=True)
        for number, content in enumerate(files, 1):
            (folder / f"{number}.{'xml' if '<' in content else 'txt'}").write_text(content, "utf-8")
        paths = [tmp_path / name for name, _ in labels]
        for path, (_, content) in zip(paths, labels, strict=True):
            path.write_text(content, "utf-8")
        return list(iter_documents([folder], paths, ReadOptions(**options), notes.append))

    return run


def dates(documents):
    return [date_name(document.date) for document in documents]


DAYS = ["3 May 1870", "9 June 1871", "1 July 1872"]
OWN = [
    tei(f"<idno>19{n}0</idno><my:meta><my:sent>{day}</my:sent></my:meta>")
    for n, day in enumerate(DAYS)
]


def test_an_editions_own_element_is_found_and_named(read, notes):
    assert dates(read(*OWN, tei("<my:meta><my:sent>Whenever 1870</my:sent></my:meta>"))) == [
        *DAYS,
        "undated",
    ]
    assert "4.xml: it was left undated, since in its <my:sent> the date" in notes[0]
    assert "3 documents from <my:sent>" in notes[1]


@pytest.mark.parametrize("xpath", ["my:sent", "//tei:sourceDesc/my:meta/my:sent", "sent"])
def test_an_xpath_takes_the_files_prefixes(read, notes, xpath):
    assert dates(read(*OWN, tei_date=xpath)) == DAYS
    assert not notes


def test_an_xpath_takes_a_prefixed_attribute_and_leaves_a_quoted_colon(read):
    xml = tei('<bibl n="a:b" my:day="1870-05-03"/>')
    assert dates(read(xml, tei_date="bibl[@n='a:b']/@my:day")) == DAYS[:1]


@pytest.mark.parametrize(
    "source",
    [
        "<bibl><date>19{0}0</date></bibl>",
        "<my:scanned>{0} May 2004</my:scanned>",
        "<my:catalogue-number>19{0}0</my:catalogue-number>",
        "<my:sent>3 May 1870</my:sent>",
    ],
)
def test_a_print_a_later_event_a_number_or_one_date_for_all_dates_nothing(read, source):
    assert set(dates(read(*(tei(source.format(n)) for n in range(1, 5))))) == {"undated"}


def test_an_element_that_the_dated_files_contradict_is_not_taken(read):
    own = "<my:day>{} May 1930</my:day>"
    files = [tei(own.format(n), header=sent('<date when="1870"/>' * (n > 1))) for n in range(1, 5)]
    assert dates(read(*files))[0] == "undated"


def test_postmarks_and_endorsements_in_the_header_are_fields(read):
    header = '<note type="postmark">MY 4 70</note><note type="Endorsement">/70</note><note>x</note>'
    (letter,) = read(tei(header, '<p>Sir<note type="postmark">a footnote</note></p>'))
    assert letter.extra == {"postmark": "MY 4 70", "endorsement": "/70"}


def test_the_writers_greeting_and_dateline_in_front_and_back_are_read(read):
    front = '<front><div type="preface"><p>Ed.</p></div><salute>Dear Ann,</salute></front>'
    back = (
        '<back><div type="dateline"><p>Bath, <date when="1870-05-03">May 3</date></p></div></back>'
    )
    (letter,) = read(tei(around=(front, back)))
    assert letter.text == "Dear Ann,\nThe roof is mended.\nBath, May 3"
    assert (letter.datelines, dates([letter])) == (("Bath, May 3",), DAYS[:1])


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (
            '<date when-custom="1650-03-01" datingMethod="#julian"/><date when="1650-03-11"/>',
            "11 March 1650",
        ),
        ('<date calendar="#Julian">1 March 1650</date>', "11 March 1650"),
        ('<date calendar="#julian">1 March 1650 O.S.</date>', "11 March 1650"),
        ('<date when="1650"/><date type="reuse" when="1700"/>', "1650"),
        (
            '<date when="1850-03-01" exclude="#b"/><date when="1851-03-01" exclude="#a"/>',
            "1 March 1850 or 1851",
        ),
        ('<date when="1850-03-01"/><date when="1850-03-09"/>', "1 March 1850 to 9 March 1850"),
        ('<date when="1850-03-08" precision="low"/>', "1 March 1850 to 15 March 1850"),
        ('<date when="1850-03-01" cert="low"/>', "1 March 1848, 1849, 1850, 1851 or 1852"),
    ],
)
def test_a_headers_dates(read, markup, expected):
    assert dates(read(tei(header=sent(markup)))) == [expected]


def test_a_division_that_is_called_a_translation_by_its_id_is_left_out(read):
    body = '<div xml:id="L4-text"><p>Hola</p></div><div xml:id="L4-translation"><p>Hello</p></div>'
    assert read(tei(body=body))[0].text == "Hola"


def test_the_parts_of_a_file_take_the_date_that_an_xpath_finds_in_its_header(read):
    xml = tei('<bibl><date when="1870"/></bibl>', '<div type="letter"><p>Sir</p></div>' * 2)
    assert dates(read(xml, tei_date="bibl/date")) == ["1870", "1870"]


@pytest.mark.parametrize(
    "aside", ['<add hand="#b"><date when="1564-04-26">1564</date></add>', '<date when="1564"/>']
)
def test_a_year_that_is_mentioned_beside_an_entrys_day_is_not_its_date(read, aside):
    entry = '<div type="entry"><head>{} <date when="1870-05-03">3rd</date></head><p>Rain</p></div>'
    assert dates(read(tei(body=entry.format("") + entry.format(aside)))) == DAYS[:1] * 2


@pytest.mark.parametrize(
    ("date", "is_listed"),
    [
        ('<date when="2014-05-03">May 3 1870</date>', True),
        ('<date when="2014-05-03">May 3, \'70</date>', True),
        ('<date when="1870-08-03">3 May [1870]</date>', True),
        ('<date when="1870-05-02">[before 3 May 1870]</date>', False),
        ('<date when="1701-02-14">3 February 1700</date>', False),
        ('<date when="1870-05-03">3rd</date>', False),
    ],
)
def test_an_attribute_that_contradicts_its_wording_is_listed(read, notes, date, is_listed):
    read(tei(body=f"<dateline>{date}</dateline><p>Sir</p>"))
    assert ["against its wording" in note for note in notes] == [True] * is_listed


def test_a_weekday_that_does_not_fit_is_listed_with_its_row(read, notes):
    table = "id,date\n1,Monday 3 May 1870\n2,Friday 9 June 1871\n3,Sunday 1 July 1872\n"
    assert dates(read("a", "b", "c", labels=[("list.csv", table)])) == DAYS
    assert [note.split("row ")[1][0] for note in notes if "but" in note] == ["2", "4"]


def test_the_table_of_csv2cmi_has_dates_and_correspondents(read):
    table = "key,sender,senderPlace,senderDate,addressee,addresseeDate\n"
    table += "1,Ann,Bath,1870-05-03,Tom,1870-05-09\n"
    (letter,) = read("Sir", labels=[("cmi.csv", table)])
    assert dates([letter]) == DAYS[:1]
    assert [letter.extra[name] for name in ("sender", "recipient", "place")] == [
        "Ann",
        "Tom",
        "Bath",
    ]


def test_an_export_of_tropy_has_a_note_for_each_photograph(tmp_path):
    names = ["http://purl.org/dc/terms/identifier", "http://purl.org/dc/terms/created"]
    names += ["https://tropy.org/v1/tropy#path", "https://tropy.org/v1/tropy#note"]
    rows = [",".join(names), "A7,1870-05-03,r.jpg,Dear Ann,v.jpg,Yours Tom"]
    (path := tmp_path / "tropy.csv").write_text("\n".join(rows))
    (letter,) = iter_documents([path], notify=lambda _: None)
    assert (letter.id, letter.text, dates([letter])) == ("A7", "Dear Ann\nYours Tom", DAYS[:1])


def test_a_component_is_found_by_whichever_of_its_names_fits(read):
    component = '<c id="{}"><did>{}<unitdate>{}</unitdate></did></c>'.format
    components = component("1", "", 1870) + component("2", "<unitid>MS 9</unitid>", 1871)
    found = read("a", "b", labels=[("aid.xml", f"<ead><dsc>{components}</dsc></ead>")])
    assert dates(found) == ["1870", "1871"]


def test_each_batch_has_its_inventory_and_the_later_one_wins(read, notes):
    tables = [
        ("first.csv", "id,date,box\n1,1870,A\n2,1871,A\n"),
        ("second.csv", "file;Datum\n2.txt;1872\n3.txt;1873\n"),
    ]
    found = read("a", "b", "c", "d", labels=tables)
    assert dates(found) == ["1870", "1872", "1873", "undated"]
    assert found[1].extra["box"] == "A"
    assert sum("in place of another in" in note and "first.csv" in note for note in notes) == 1
    assert notes[-1].endswith("1 document without a row: '4.txt'")


def test_a_note_of_receipt_in_a_dateline_does_not_date_the_letter(read):
    lines = '<dateline>Paris June 3</dateline><dateline>Recd. <date when="1790-07-09"/></dateline>'
    assert dates(read(tei(body=f"{lines}<p>Sir</p>"))) == ["undated"]


def test_the_note_that_the_title_points_to_is_the_editions_note_on_the_date():
    others = "<note>On the cover.</note>" * 3
    source = (
        '<TEI><teiHeader><title>To Ann<ref target="#f1"/></title></teiHeader><text><back>'
        f'{others}<note xml:id="f1">The year is given by her reply.</note></back></text></TEI>'
    )
    assert as_edited(parse(source.encode()))[1] == ["The year is given by her reply."]
