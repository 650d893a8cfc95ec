"""Whether the copies that `apply` writes keep to three published schemas.

    python benchmarks/valid_copies.py SCHEMAS [--letters darwin.zip]

SCHEMAS is a folder with cmif.rng, ead3.rng and darwin.rng. A small catalogue or edition of each
kind gets decisions of every form. `--letters` takes the Darwin edition's own files instead. A copy
passes if it has no error that its source lacked, and reads back as it was decided.
"""

import argparse
import sys
import tempfile
import zipfile
from collections import Counter
from itertools import cycle, product
from pathlib import Path

from lxml import etree

from docdater.corpus.collection import ReadOptions, iter_documents
from docdater.corpus.writing import MODEL_RESP, Decision, apply_decisions

DATES = [
    *("18 Nov 1859", "March 1700", "1860/1862", "17 Apr 1858?", "about 20 April 1888", "c. 1850"),
    *("5 Mar 1847 or 5 Mar 1848", "after 3 May 1850", "before 1850", "1 BC", "1 Jan 1801"),
]
FORMS = list(product(DATES, ["", "high", "low", "0.8"], ["", "Zoë Ng", MODEL_RESP], ["", "Why."]))
TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{}</teiHeader><text><body><p/></body></text></TEI>'
SENT = '<correspAction type="sent"><persName>Ann</persName>{}</correspAction>'
DATE = '<date when="1801-01-01">1 Jan [1801]</date>'
CMIF = """<fileDesc><titleStmt><title>Letters</title>
<editor>Ann<email>a@example.org</email></editor></titleStmt>
<publicationStmt><publisher>Ann</publisher><idno type="url">https://example.org/c</idno>
<date when="2020-01-01"/><availability>
<licence target="https://creativecommons.org/licenses/by/4.0/"/></availability></publicationStmt>
<sourceDesc><bibl type="print" xml:id="a8c0d7a2-1f5e-4c57-9d0e-3b1f2a4c5d6e">Letters</bibl>
</sourceDesc></fileDesc><profileDesc>{}</profileDesc>"""
EAD3 = """<ead xmlns="http://ead3.archivists.org/schema/"><control><recordid>a</recordid><filedesc>
<titlestmt><titleproper>Papers</titleproper></titlestmt></filedesc><maintenancestatus value="new"/>
<maintenanceagency><agencyname>A</agencyname></maintenanceagency><maintenancehistory>
<maintenanceevent><eventtype value="created"/><eventdatetime/><agenttype value="human"/><agent/>
</maintenanceevent></maintenancehistory></control><archdesc level="collection"><did>
<unittitle>Papers</unittitle></did><dsc>{}</dsc></archdesc></ead>"""
LETTER = """<fileDesc><titleStmt><title>To Tom 1 Jan [1801]</title></titleStmt><publicationStmt>
<authority>Darwin Correspondence Project</authority></publicationStmt>
<sourceDesc><bibl>MS</bibl></sourceDesc></fileDesc><profileDesc><correspDesc>{}</correspDesc></profileDesc>"""


def catalogued(folder: Path, kind: str) -> tuple[Path, Path]:
    (texts := folder / "texts").mkdir()
    keys = [f"k{number}" for number in range(len(FORMS))]
    for key in keys:
        (texts / f"{key}.txt").write_text("Sir")
    if kind == "cmif":
        actions = cycle([SENT.format(DATE), SENT.format(DATE), SENT.format("")])
        entries = (f'<correspDesc key="{key}">{next(actions)}</correspDesc>' for key in keys)
        content = TEI.format(CMIF.format("".join(entries)))
    else:
        entry = "<c><did><unitid>{}</unitid><unitdate>1 Jan 1801</unitdate></did></c>"
        content = EAD3.format("".join(map(entry.format, keys)))
    (labels := folder / "catalogue.xml").write_text(content, "utf-8")
    return texts, labels


def edition(folder: Path, letters: Path | None) -> Path:
    (texts := folder / "texts").mkdir()
    if letters:
        with zipfile.ZipFile(letters) as archive:
            archive.extractall(texts)
    for number in range(0 if letters else len(FORMS)):
        letter = TEI.format(LETTER.format(SENT.format(DATE)))
        (texts / f"{number}.xml").write_text(
            letter.replace(">", ' xml:id="DCP-LETT-1">', 1), "utf-8"
        )
    return texts


def errors(schema: etree.RelaxNG, path: Path) -> Counter[str]:
    schema.validate(etree.parse(path))
    return Counter(error.message for error in schema.error_log)


def check(path: Path, letters: Path | None, calendar: str) -> bool:
    """CMIF and EAD must be valid unasked. An edition's own schema is given to `apply`."""
    options, schema = ReadOptions(calendar=calendar), etree.RelaxNG(file=str(path))
    with tempfile.TemporaryDirectory() as scratch:
        folder, is_edition = Path(scratch), path.stem == "darwin"
        texts, labels = (
            (edition(folder, letters), None) if is_edition else catalogued(folder, path.stem)
        )
        ids = [document.id for document in iter_documents([texts], labels, options, str)]
        decisions = [Decision(key, *form) for key, form in zip(ids, cycle(FORMS))]
        how = {"schema": path if is_edition else None, "relabel": True, "native_columns": True}
        done = apply_decisions(decisions, [texts], labels, folder / "out", options, str, **how)
        sources = [labels or texts / copy.relative_to(folder / "out") for copy in done.changed]
        known = [errors(schema, source) for source in sources]
        broken = sum(
            bool(errors(schema, copy) - old) for copy, old in zip(done.changed, known, strict=True)
        )
        read = zip(
            decisions, iter_documents(done.inputs, done.inventories, options, str), strict=True
        )
        changed = sum(
            not one.date.same_days(options.parse_date(decision.date))
            or one.dated_by_model != decision.by_model
            for decision, one in read
        )
    counts = len(decisions), len(sources), sum(map(bool, known)), broken, changed
    print(f"| {path.name} | {calendar} | {' | '.join(map(str, counts))} |", flush=True)
    return not (broken or changed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("schemas", type=Path, help="the folder of the three schemas")
    parser.add_argument("--letters", type=Path, help="a zip of the Darwin edition's letters")
    given = parser.parse_args()
    print("| Schema | Calendar | Decisions | Files | Invalid before | With a new error | Misread |")
    print("|---" * 7 + "|")
    cases = product(("cmif", "ead3", "darwin"), ("gregorian", "julian"))
    passed = [check(given.schemas / f"{name}.rng", given.letters, one) for name, one in cases]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
