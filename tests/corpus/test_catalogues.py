"""Inventories as archives' systems export them."""

from datetime import date

import odfdo
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docdater.corpus.collection import ReadOptions, iter_documents
from docdater.errors import InputError, SettingsError

EAD = """<ead xmlns:x="http://www.w3.org/1999/xlink"><archdesc><did><unitdate>1700</unitdate></did>
<dsc><c01><did><unitid>Series</unitid></did><c02><did><unitid>MS 1</unitid><dao x:href="s/a.tif"/>
<unittitle>To Ada, <unitdate normal="1901-02/1901-12">[1901]</unitdate></unittitle>
<unitdate type="bulk" normal="1950"/></did></c02>
<c02><did><unitid>MS 2</unitid><unitdate>mars 1835</unitdate></did><dao x:href="b.tif"/></c02>
</c01></dsc></archdesc></ead>"""
EAD3 = """<ead xmlns="http://ead3.archivists.org/schema/"><archdesc><dsc><c id="a"><did>
<unitid>1/1</unitid><unitdatestructured><daterange><fromdate standarddate="1820"/>
<todate standarddate="1829-03"/></daterange></unitdatestructured></did></c><c id="b"><did>
<unitid>1/2</unitid><unitdatestructured certainty="approximate"><datesingle standarddate="1835"/>
</unitdatestructured></did></c></dsc></archdesc></ead>"""
CMIF = """<TEI><teiHeader><correspDesc key="7" ref="https://example.org/letters/a.html">
<correspAction type="sent"><persName>Ada</persName><date when="1901-12" evidence="conjecture"/>
</correspAction></correspDesc><correspDesc key="8" ref="https://example.org/?letter=b">
<correspAction type="received"><date when="1835"/></correspAction></correspDesc>
</teiHeader></TEI>"""


@pytest.fixture
def notes():
    return []


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogues")
    (folder / "in").mkdir()
    for name in "ab":
        (folder / "in" / f"{name}.txt").write_text("x")
    return folder


@pytest.fixture
def read(folder, notes):
    def read(catalogue, name="list.csv", **options):
        if isinstance(catalogue, str):
            (folder / name).write_text(catalogue, encoding="utf-8")
        else:
            catalogue.save(folder / name)
        options = ReadOptions(**options)
        return list(iter_documents([folder / "in"], folder / name, options, notes.append))

    return read


def dates(documents):
    return [f"{one.date}{'*' * one.date.inferred}" for one in documents]


@pytest.mark.parametrize(
    ("catalogue", "ids", "expected"),
    [
        (EAD, ["MS 1", "MS 2"], ["1901*", "1835"]),
        (EAD3, ["1/1", "1/2"], ["1820-1829", "1833-1837"]),
        (CMIF, ["7", "8"], ["1901*", "undated"]),
    ],
    ids=["EAD 2002", "EAD3", "CMIF"],
)
def test_catalogues_in_xml(read, catalogue, ids, expected):
    documents = read(catalogue, "list.xml")
    assert ([one.id for one in documents], dates(documents)) == (ids, expected)


@pytest.mark.parametrize(
    ("unitdates", "expected"),
    [
        ('<unitdate normal="1850/"/>', "post 1850"),
        ('<unitdate normal="0000/1850"/>', "ante 1850"),
        ('<unitdate normal="0000/9999">1850</unitdate>', "1850"),
        ('<unitdate normal="1850/1860">undated</unitdate>', "1850-1860*"),
        (
            '<unitdate normal="1850"/><unitdate>n.d.</unitdate><unitdate>1855</unitdate>',
            "1850-1855",
        ),
        ('<unitdate normal="0044" era="bce"/>', "44 BCE"),
        ('<unitdate calendar="hijri">1250</unitdate>', "undated"),
        ('<unitdate datechar="digitized" normal="2015"/>', "undated"),
        ('<unitdate label="issued" normal="1900"/><unitdate label="Date">1850</unitdate>', "1850"),
    ],
)
def test_what_a_finding_aid_says_of_a_date(read, unitdates, expected):
    did = f'<did><unitid type="ark">ark:/1/2</unitid><unitid>a</unitid>{unitdates}</did>'
    assert dates(read(f"<ead><archdesc>{did}</archdesc></ead>", "list.xml"))[0] == expected


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (
            "legacyId,identifier,eventDates,eventStartDates,eventEndDates\n"
            "1,a,,1820-00-00|1840-00-00,1829-00-00|NULL\n2,b,[1835],1835-03-04,NULL",
            ["1820-1840", "1835*"],
        ),
        (
            "Component Unique Identifier,Date(1) Begin,Date(1) end,Date(1) expression,number\n"
            "a,1820,,,1\nb,,,ca. 1835,1",
            ["1820", "1833-1837"],
        ),
        (
            "identifier,eventTypes,eventDates,eventStartDates,eventEndDates\n"
            "a,Accumulation|Creation,,1900|1820,1950|1821\nb,Creation,after 1835,1835,",
            ["1820-1821", "post 1835"],
        ),
        ("id,Dates Label,Date Begin,Date End\na,digitized,2015,\nb,,1835,", ["undated", "1835"]),
        ("cote;date de début;date de fin\na;1820;1829\nb;1835;1835", ["1820-1829", "1835"]),
        ("id,Year,End year\na,1820,1829\nb,1835,", ["1820-1829", "1835"]),
        ("unit_id,expression,begin,end\na,,1820,9999\nb,,,1835", ["post 1820", "ante 1835"]),
        ("Item Id,dcterms:identifier,dcterms:created\n1,a,1820\n2,b,", ["1820", "undated"]),
        ("id,shelfmark,Dublin Core:Date\n1,a,1820\n2,b,1835", ["1820", "1835"]),
        ("id,earliest,latest\na,1820,\nb,1830,1835", ["post 1820", "1830-1835"]),
        ("id,Date,End date\na,1820,\nb,1830,1835", ["1820", "1830-1835"]),
        ("id,date,year\na,,1820\nb,s.d.,1835", ["1820", "1835*"]),
        ("id,date,year,edtf\na,,1820,1820\nb,1835,1840,1840", ["undated", "1835"]),
        ("a.txt\t1902\tClass1\t1901-1905\nb.txt\tClass2", ["1902", "1919-1926"]),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_date_columns_work_together(read, table, expected):
    assert dates(read(table)) == expected


@pytest.mark.parametrize(
    "table",
    [
        "id;Datum;Jahr\na;22.06.;1820.0\nb;22.6.20;1820",
        "id;year;month;day\na;1820;6;22\nb;1820;June;22",
    ],
)
def test_a_day_is_put_together_from_several_columns(read, table):
    assert {str(day) for one in read(table) for day in one.date.days} == {"1820-06-22"}


def test_options_name_any_pair_and_other_date_columns_are_mentioned(read, notes):
    table = "id,von,bis,Scan date\na,1820,1829,2020\nb,1835,,2020"
    documents = read(table, start_column="von", end_column="bis")
    assert (dates(documents), documents[0].date_columns) == (["1820-1829", "1835"], ("von", "bis"))
    assert "did not date by 'Scan date'" in notes[0]
    assert "row 3: '1835' has no end, so it is a single date" in notes[1]
    with pytest.raises(SettingsError, match="give both"):
        read(table, start_column="von")


def test_a_place_beside_a_date_is_mentioned(read, notes):
    assert dates(read("id;date\na;Graz, 1820\nb;Linz, 1835")) == ["1820", "1835"]
    assert ["took 'Graz'" in note for note in notes] == [False, True]


def test_an_opendocument_sheet_with_margins_and_merged_cells(read):
    document = odfdo.Document("spreadsheet")
    sheet = document.body.get_table(0)
    sheet.set_values([["id", "date"], ["a", date(1820, 3, 4)], ["b", None]], "B3")
    sheet.set_span("C4:C5")
    assert [str(one.date.not_after) for one in read(document, "list.ods")] == ["1820-03-04"] * 2


def test_a_workbook_says_what_its_cells_may_hide(read, notes):
    workbook = openpyxl.Workbook()
    for row, cells in enumerate([("id", "date"), ("a", 1887), ("b", "=1900+23")], 3):
        for column, value in enumerate(cells, 2):
            workbook.active.cell(row, column, value)
    workbook.active["C4"].number_format = "dd/mm/yyyy"
    assert dates(read(workbook, "list.xlsx")) == ["1905", "undated"]
    assert "row 4 has the date 1905-03-01, which may be the year 1887" in notes[0]
    assert "no value for 1 formula, first in C5" in notes[1]


def test_a_quotation_does_not_swallow_the_rows_of_a_tsv(read):
    table = 'id\tdate\ttitle\na\t1820\t"Good day\nb\t1835\tand so on"\n'
    assert dates(read(table, "list.tsv")) == ["1820", "1835"]


@pytest.mark.parametrize("catalogue", [EAD, EAD3, CMIF], ids=range(3))
@settings(derandomize=True, database=None, deadline=None, max_examples=30)
@given(at=st.integers(0, 600), lost=st.integers(0, 9), added=st.sampled_from(["", "0", "/", "-"]))
def test_a_damaged_catalogue_gives_documents_or_our_error(folder, catalogue, at, lost, added):
    (folder / "damaged.xml").write_text(catalogue[:at] + added + catalogue[at + lost :])
    try:
        outcome = len(list(iter_documents([folder / "in"], folder / "damaged.xml")))
    except InputError as error:
        outcome = 2 * ("damaged.xml" in str(error))
    assert outcome == 2
