"""Tables that go back into Excel, LibreOffice, AtoM and ArchivesSpace."""

import csv
from zipfile import ZipFile

import odfdo
import openpyxl
import pytest
from openpyxl.worksheet.table import Table

from docdater.corpus.writing import MODEL_RESP, Decision, read_decisions, write_decisions

NATIVE = {"native_columns": True}


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def without_our_columns(path, target):
    rows = [{k: v for k, v in row.items() if not k.startswith("decided")} for row in rows_of(path)]
    with target.open("w", encoding="utf-8", newline="") as out:
        writer = csv.DictWriter(out, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def test_atom_gets_its_creation_filled_and_its_other_events_kept(tmp_path, applied, texts):
    (tmp_path / "atom.csv").write_text(
        "legacyId,eventTypes,eventDates,eventStartDates,eventEndDates\n"
        "a,Accumulation|Creation,1990|n.d.,1990|NULL,1991|NULL\n"
        "b,Accumulation,1990,1990,1991\n"
        "c,,1820s,1820,1829\n"
    )
    decisions = [Decision("a", "3 May 1850 or 3 May 1852"), Decision("b", "1851", resp=MODEL_RESP)]
    before = applied(decisions, texts, labels="atom.csv", how=NATIVE)
    a, b, c = ([*row.values()][1:5] for row in rows_of(tmp_path / "out/atom.csv"))
    assert a[1:] == ["1990|[3 May 1850 or 1852]", "1990|1850-05-03", "1991|1852-05-03"]
    assert b == [
        "Accumulation|Creation",
        "1990|[1851] (estimated by docdater)",
        "1990|1851",
        "1991|1851",
    ]
    assert c == ["", "1820s", "1820", "1829"]
    without_our_columns(tmp_path / "out/atom.csv", tmp_path / "back.csv")
    for read in (before, applied([], texts, labels="back.csv", out="again")):
        assert [
            (len(one.date.parts), one.date.inferred, one.dated_by_model) for one in read.values()
        ] == [
            (2, True, False),
            (0, True, True),
            (0, False, False),
        ]


@pytest.mark.parametrize(
    "header",
    [
        "id,Date Begin,Date End",
        "id,begin,end,expression,date_certainty",
        "id,Date(1) Begin,Date(1) End",
    ],
)
@pytest.mark.parametrize(
    "typed", ["about 9 May 1850", "after 1850", "before 1850", "15 March 44 BC"]
)
def test_archivesspace_keeps_the_date_and_the_models_mark(tmp_path, applied, texts, header, typed):
    (tmp_path / "list.csv").write_text(f"{header}\na,1800,1900\nb,1700,1701\n")
    before = applied([Decision("a", typed, resp=MODEL_RESP)], texts, labels="list.csv", how=NATIVE)
    without_our_columns(tmp_path / "out/list.csv", tmp_path / "back.csv")
    after = applied([], texts, labels="back.csv", out="again")
    assert after["a"].date.same_days(before["a"].date)
    assert (after["a"].dated_by_model, str(after["b"].date)) == (True, "1700-1701")


def test_a_table_without_such_columns_is_said_to_have_none(tmp_path, applied, texts, notes):
    (tmp_path / "list.csv").write_text("id,date\na,1800\n")
    applied([Decision("a", "1850")], texts, labels="list.csv", how=NATIVE)
    assert [note for note in notes if "AtoM or ArchivesSpace" in note]


def test_an_excel_table_and_a_filter_grow_with_the_new_columns_and_rows(tmp_path, applied, texts):
    for name in ("table", "filter"):
        workbook = openpyxl.Workbook()
        for row in (["Papers"], ["id", "date"], ["a", "1800"], ["b", "1801"]):
            workbook.active.append(row)
        if name == "table":
            workbook.active.add_table(Table(displayName="Letters", ref="A2:B4"))
        else:
            workbook.active.auto_filter.ref = "A2:B4"
        workbook.save(tmp_path / f"{name}.xlsx")
        applied(
            [Decision("a", "1850"), Decision("c.txt", "1851")],
            texts,
            labels=f"{name}.xlsx",
            out=name,
        )
    table = openpyxl.load_workbook(tmp_path / "table/table.xlsx").active.tables["Letters"]
    assert (table.ref, table.autoFilter.ref) == ("A2:F5", "A2:F5")
    assert table.column_names[2:] == [
        "decided_date",
        "decided_cert",
        "decided_resp",
        "decided_note",
    ]
    assert openpyxl.load_workbook(tmp_path / "filter/filter.xlsx").active.auto_filter.ref == "A2:F5"


def test_an_ods_with_header_rows_and_row_groups_keeps_them(tmp_path, applied, texts):
    def row(*cells):
        texts = (odfdo.Cell(str(one)).serialize() for one in cells)
        return f"<table:table-row>{''.join(texts)}</table:table-row>"

    document = odfdo.Document("spreadsheet")
    document.body.clear()
    document.body.append(
        odfdo.Element.from_tag(
            '<table:table table:name="List"><table:table-column table:number-columns-repeated="2"/>'
            f"<table:table-header-rows>{row('id', 'date')}</table:table-header-rows>"
            f"<table:table-row-group>{row('a', 1800)}{row('b', 1801)}</table:table-row-group>"
            "</table:table>"
        )
    )
    document.save(tmp_path / "list.ods")
    read = applied([Decision("b", "1850"), Decision("c.txt", "1851")], texts, labels="list.ods")
    assert [str(one.date) for one in read.values()] == ["1800", "1850", "1851"]
    with ZipFile(tmp_path / "out/list.ods") as copy:
        content = copy.read("content.xml").decode()
    assert content.index("decided_note") < content.index("</table:table-header-rows>")
    assert content.index("1850") < content.index("</table:table-row-group>") < content.index("1851")


def test_a_new_csv_opens_in_excel_with_its_accents(tmp_path, applied, texts):
    decisions = [Decision("a.txt", "1850", "", "Zoë", "'=x")]
    write_decisions(decisions, tmp_path / "decisions.csv")
    applied(decisions, texts)
    for path in (tmp_path / "decisions.csv", tmp_path / "out/decided-dates.csv"):
        assert path.read_bytes().startswith(b"\xef\xbb\xbfid,")
        assert read_decisions(path) == decisions


def test_the_cataloguers_date_is_kept_and_filled_columns_follow_a_later_decision(
    tmp_path, applied, texts
):
    (tmp_path / "atom.csv").write_text("legacyId,eventDates\na,12 May 1817\n")
    applied([Decision("a", "1830")], texts, labels="atom.csv", how=NATIVE)
    applied([Decision("a", "1831")], texts, labels="out/atom.csv", out="again")
    (row,) = rows_of(tmp_path / "again/atom.csv")
    assert (row["eventDates"], row["replaced_date"]) == ("[1831]", 'eventDates="12 May 1817"')
