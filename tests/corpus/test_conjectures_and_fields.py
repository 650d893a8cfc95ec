import pytest

from docdater.corpus.collection import ReadOptions, iter_documents
from docdater.corpus.reading.spool import spooled
from docdater.errors import SettingsError

DATELINE = '<dateline><date when="1700">1700</date></dateline>'
SOURCE = """<sourceDesc><stamp type="library">Bodleian 1925</stamp>
<stamp><placeName>Graz 7</placeName><date when="1893-06-21">21. 6.<supplied> 93</supplied></date>
</stamp><stamp><date when="1893-06-22"/></stamp><stamp>Linz<note>faint</note></stamp>
<incident n="r"><desc><quote>30<supplied>/7 </supplied>94</quote></desc></incident></sourceDesc>"""
PEOPLE = (
    "<persName><forename>Ada</forename><surname>Berg</surname></persName><orgName>Bank</orgName>"
    "<placeName>Graz</placeName>"
)


@pytest.fixture
def read(tmp_path):
    def read(sent="", body=DATELINE, labels=None, notify=print, **options):
        (tmp_path / "a.xml").write_text(
            f'<TEI><teiHeader>{SOURCE}<correspDesc><correspAction type="sent">{sent}'
            '</correspAction><correspAction type="received"><persName>Carl</persName><placeName>'
            f"Linz</placeName></correspAction></correspDesc></teiHeader><text><body>{body}</body>"
            "</text></TEI>"
        )
        if labels:
            (tmp_path / "labels.csv").write_text(labels)
        inventory = tmp_path / "labels.csv" if labels else None
        (document,) = iter_documents(
            [tmp_path / "a.xml"], inventory, ReadOptions(**options), notify
        )
        return document

    return read


@pytest.mark.parametrize(
    ("date", "inferred"),
    [
        ('<date when="1859-11-18">18 Nov [1859]</date>', True),
        ('<date when="1859-11-18">18 Nov 1859?</date>', True),
        ('<date when="1859-11-18">18 Nov <supplied>1859</supplied></date>', True),
        ("<date>18 Nov <supplied>1859</supplied></date>", True),
        ('<date when="1859-11-18" cert="medium"/>', True),
        ('<date when="1859-11-18" evidence="conjecture"/>', True),
        ('<date when="1859-11-18" cert="high"/>', False),
        ('<date when="1859-11-18" evidence="conjecture">18 [Nov] 1859</date>', False),
        ('<date when="1859-11-18">18.? 11. 1859</date>', False),
        ('<date when="1859-11-18">18 Nov <supplied>18</supplied>59</date>', False),
    ],
)
def test_an_inferred_year_is_hidden_and_no_other_date_stands_in(read, date, inferred):
    assert (read(date).date.earliest, read(date).date.inferred) == (1859, inferred)
    notes = []
    assert read(date, notify=notes.append, ignore_inferred=True).date.undated == inferred
    assert [note for note in notes if f"hid the date of {int(inferred)} document" in note]


def test_a_table_says_which_years_are_inferred_and_which_columns_date_it(read):
    labels = "id,date,inferred,box\na,1859,true,7\n"
    with spooled([read(labels=labels, ignore_inferred=True)]) as documents:
        (document,) = documents
    assert document.date.undated
    assert document.date_columns == ("date", "inferred")


def test_fields_hold_what_was_written_and_stamped(read):
    assert read(PEOPLE, fields=("note=//incident[@n='r']", "place=//nothing")).extra == {
        "sender": "Ada Berg; Bank",
        "recipient": "Carl",
        "postmark": "Graz 7, 21. 6.; Linz",
        "note": "30 94",
    }


def test_a_postal_district_is_left_out_where_it_would_be_read_as_the_day(read):
    stamp = "<p>Dear Carl</p><stamp><placeName>Wien 9/2</placeName> <date>27 X</date></stamp>"
    assert read(body=stamp, fields=("mark=//body/stamp",)).extra["mark"] == "27 X"


def test_a_stamps_hour_is_left_out_where_it_would_be_read_as_the_year(read):
    stamp = "<p>Dear Carl</p><stamp><date>7 Aug.</date> <time>1237</time></stamp>"
    assert read(body=stamp, fields=("mark=//body/stamp",)).extra["mark"] == "7 Aug."


def test_an_inventorys_cell_wins_over_a_field_unless_it_is_empty(read):
    extra = read(PEOPLE, labels="id,sender,place\na,Eva,\n").extra
    assert (extra["sender"], extra["place"]) == ("Eva", "Graz")


@pytest.mark.parametrize("field", ["//stamp[@n='1']", "a=", "a=//p[", "postmark=//stamp//@when"])
def test_a_field_needs_a_name_and_an_xpath(read, field):
    with pytest.raises(SettingsError, match="--field"):
        read(fields=(field,))


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (
            "<opener><placeName>Ilkley [York]</placeName><date>18 Nov [1859]</date></opener>",
            "Ilkley\n18 Nov",
        ),
        ("<dateline>Ring 7<lb/>3. 5. <supplied>1908</supplied></dateline>", "Ring 7\n3. 5."),
        ('<seg type="letterhead"><seg>Bank</seg><seg>Graz</seg></seg>', "Bank\nGraz"),
        ("<p>Sunday [4 May 1859] a <supplied>w</supplied>ord [sic]</p>", "Sunday a word [sic]"),
    ],
)
def test_a_dateline_keeps_its_lines_and_loses_what_an_editor_supplied(read, body, text):
    assert read(body=body).text == text
