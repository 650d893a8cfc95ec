"""Any decision reads back as it was decided, in every format."""

import csv
import json
from datetime import date
from itertools import count

import odfdo
import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from docdater.chronology.written import parse_date
from docdater.corpus.collection import ReadOptions, iter_documents
from docdater.corpus.writing import MODEL_RESP, Decision, apply_decisions, read_decisions

YEARS = st.one_of(st.integers(1000, 2050), st.sampled_from([1700, 1901, 1752]), st.integers(1, 999))
HEADER = "<teiHeader><fileDesc><titleStmt><title>T</title></titleStmt>{}</fileDesc>{}</teiHeader>"
SENT = '<correspDesc key="a"><correspAction type="sent"><date when="1234">3 May [1234]</date>'
SENT += "</correspAction></correspDesc>"
STONE = (
    '<sourceDesc><origDate datingMethod="#julian" when-custom="1234">1234</origDate></sourceDesc>'
)
ONE, TWO = (
    "<p>Sir</p>",
    '<div type="letter" n="a"><p>Sir</p></div><div type="letter"><p>Sir</p></div>',
)
NUMBERS = count()


@st.composite
def single_dates(draw):
    year, era = draw(YEARS), draw(st.sampled_from(["", "", "", " BC"]))
    day = draw(st.dates(date(2001, 1, 1), date(2001, 12, 31)))
    layout = draw(st.sampled_from(["{0.day} {0:%B} ", "{0:%b} ", ""]))
    # An era that is named once would hold for the other date too.
    return f"{layout.format(day)}{year}{era or ' AD'}"


@st.composite
def typed_dates(draw):
    first, second = sorted(
        (draw(single_dates()) for _ in "12"), key=lambda one: parse_date(one).days
    )
    layouts = ["{0}", "{0}?", "about {0}", "before {0}", "after {0}", "{0} or {1}", "{0} - {1}"]
    layouts += ["c. {0} - {1}", "{0}? or {1}", "before {0} or {1}", "{0} O.S.", "1 BC", "1 BC?"]
    return draw(st.sampled_from(layouts)).format(first, second)


def tei(source, described, body):
    return f"<TEI>{HEADER.format(source, described)}<text><body>{body}</body></text></TEI>"


def write_table(path, rows):
    frame = pd.DataFrame(rows[1:], columns=rows[0])
    if path.suffix == ".xlsx":
        workbook = openpyxl.Workbook()
        list(map(workbook.active.append, rows))
        workbook.save(path)
    elif path.suffix == ".ods":
        document, sheet = odfdo.Document("spreadsheet"), odfdo.Table("List")
        sheet.set_values(rows)
        document.body.clear()
        document.body.append(sheet)
        document.save(path)
    elif path.suffix == ".parquet":
        frame.to_parquet(path)
    elif path.suffix == ".jsonl":
        path.write_text("\n".join(map(json.dumps, frame.to_dict("records"))))
    else:
        frame.to_csv(path, index=False, sep="," if path.suffix == ".csv" else "\t")


DOCUMENTS = {
    "letter": (tei("", SENT, ONE), "a.xml"),
    "bare": (tei("", "", ONE), "a.xml"),
    "epidoc": (tei(STONE, "", ONE), "a.xml"),
    "volume": (tei("", "", TWO), "a.xml#a"),
}
CATALOGUES = {
    "cmif": tei("", SENT, ""),
    "ead": '<ead><c id="a"><did><unitdate>1234</unitdate></did></c></ead>',
    "no entry": '<ead><c id="b"><did><unitdate>1234</unitdate></did></c></ead>',
}
TABLES = ["csv", "tsv", "xlsx", "ods", "jsonl", "parquet"]


def collection(folder, kind):
    """The input, its inventory, and the id of one document."""
    (texts := folder / "texts").mkdir(parents=True)
    if kind in DOCUMENTS:
        (texts / "a.xml").write_text(DOCUMENTS[kind][0])
        return texts, None, DOCUMENTS[kind][1]
    for name in "ab":
        (texts / f"{name}.txt").write_text("Sir")
    if kind in CATALOGUES:
        (labels := folder / "list.xml").write_text(CATALOGUES[kind])
        return texts, labels, "a.txt" if kind == "no entry" else "a"
    if kind == "text":
        return texts, None, "a.txt"
    write_table(
        labels := folder / f"list.{kind}", [["id", "date"], ["a", "1234"], ["b", "1914-18"]]
    )
    return texts, labels, "a"


@pytest.mark.parametrize("kind", [*DOCUMENTS, *CATALOGUES, *TABLES, "text"])
@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    typed_dates(),
    st.sampled_from(["gregorian", "julian"]),
    st.sampled_from(["", "low", "high"]),
    st.sampled_from(["", "Zoë Ng", MODEL_RESP]),
    st.sampled_from(["", "'=x", "=1+1", 'Née "so" (see <b>)']),
    st.booleans(),
)
def test_a_decision_reads_back_as_decided(
    tmp_path, kind, typed, calendar, cert, resp, note, relabel
):
    folder, options = tmp_path / str(next(NUMBERS)), ReadOptions(calendar=calendar)
    texts, labels, key = collection(folder, kind)
    decision = Decision(key, typed, cert, resp, note)
    done = apply_decisions(
        [decision], [texts], labels, folder / "out", options, str, relabel=relabel
    )
    read = next(iter_documents(done.inputs, done.inventories, options, str))
    assert read.date.spans == parse_date(typed, calendar=calendar).spans
    assert (read.date.inferred, read.dated_by_model) == (True, resp == MODEL_RESP)
    if kind in (*TABLES, "text"):
        (back,) = read_decisions(done.inventories[-1], notify=str)
        assert (back.cert, back.resp, back.note) == (cert, resp, note)


@pytest.mark.parametrize(
    ("typed", "cell"),
    [
        ("17 Apr [1858?]", "1858-04-17?"),
        ("December 1901?", "1901?-12"),
        ("c. 1858", "1858~"),
        ("on or about 17 Apr 1858", "1858-04-17~"),
        ("5 Mar 1847 or 1848", "[1847-03-05,1848-03-05]"),
        ("1850-52 or after 1860", "[1850..1852,1860..]"),
        ("between about 3 May and 9 May 1850", "1850-05-03~/1850-05-09"),
        ("1 BC", "0000-01-01/0000-12-31"),
    ],
)
def test_a_table_has_the_decision_in_edtf(tmp_path, typed, cell):
    texts, labels, key = collection(tmp_path, "csv")
    done = apply_decisions([Decision(key, typed)], [texts], labels, tmp_path / "out", notify=str)
    assert next(csv.DictReader(done.labels.read_text().splitlines()))["decided_date"] == cell
