import csv
import hashlib
import os
import shutil
from pathlib import Path

import pytest

from docdater.corpus.published.schnitzler_editions import build_tables
from docdater.errors import InputError

WORDS = " ".join(["Wort"] * 30)
SCHNITZLER = '<persName ref="#pmb2121"/>'
DAY = '<date when="1901-02-03"/>'
LETTER = f"""<div type="address"><p>Umschlag</p></div>
<div type="writingSession">
  <opener><seg>Briefkopf</seg><dateline>Wien</dateline><salute>Lieber,</salute></opener>
  <p><hi rend="pre-print">Hotel</hi><stamp>Stempel</stamp><del>nicht</del>{WORDS}</p>
  <address><addrLine>Gasse</addrLine></address>
</div>
<div type="writingSession"><p><seg>Gruß</seg><note>Kommentar</note></p></div>"""


def write(path, body, sent=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><correspAction type="sent">{sent}'
        f"</correspAction></teiHeader><text><body>{body}</body></text></TEI>",
        encoding="utf-8",
    )


def rows(path):
    with path.open(encoding="utf-8", newline="") as table:
        return list(csv.reader(table))


def id_of(path):
    return hashlib.sha1(path.encode()).hexdigest()[:12]


@pytest.fixture
def editions(tmp_path):
    diary, letters = tmp_path / "diary", tmp_path / "letters"
    for year in range(1890, 1895):
        write(diary / f"editions/entry__{year}-01-02.xml", f"<p><date>2/1</date> {WORDS}</p>")
    write(diary / "editions/entry__1899-01-02.xml", "<p>Zu kurz.</p>")
    senders = [
        SCHNITZLER + DAY,
        '<persName ref="#pmb1"/>' + DAY,
        SCHNITZLER + '<persName ref="#pmb1"/>' + DAY,
        SCHNITZLER + '<date notBefore="1901-02-03"/>',
    ]
    for number, sent in enumerate(senders):
        write(letters / f"data/editions/L{number}.xml", LETTER, sent)
    return diary, letters


def test_texts_are_chosen_cleaned_and_dealt_out_by_hash(editions, tmp_path):
    one, two, letters = build_tables(*editions, tmp_path, {"1.csv": 3, "2.csv": 2}, {"3.csv": 1})
    entries = [[id_of(f"editions/entry__{y}-01-02.xml"), str(y), WORDS] for y in range(1890, 1895)]
    entries.sort(key=lambda row: hashlib.sha256(row[0].encode()).hexdigest())
    assert rows(one) == [["id", "date", "text"], *entries[:3]]
    assert rows(two)[1:] == entries[3:]
    assert rows(letters)[1:] == [[id_of("data/editions/L0.xml"), "1901", f"Lieber, {WORDS} Gruß"]]


def test_too_few_letters_leave_nothing_written(editions, tmp_path):
    with pytest.raises(InputError, match="gives 1 usable texts, and the tables need 2"):
        build_tables(*editions, tmp_path / "out", {"1.csv": 1}, {"2.csv": 2})
    assert not (tmp_path / "out").exists()


def test_a_sample_entry_gives_its_row_of_the_reference_table(tmp_path):
    folder = os.environ.get("DOCDATER_TEST_DATA")
    if not folder:
        pytest.skip("DOCDATER_TEST_DATA does not name the folder that holds corpora/")
    corpora = Path(folder) / "corpora"
    (tmp_path / "editions").mkdir()
    shutil.copy(corpora / "tei/entry__1925-05-15.xml", tmp_path / "editions")
    [table] = build_tables(tmp_path, tmp_path, tmp_path / "out", {"one.csv": 1}, {})
    assert rows(table)[1] in rows(corpora / "schnitzler/same-genre.csv")
