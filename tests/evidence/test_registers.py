"""Registers of people, events and whereabouts."""

import csv
import io
import zipfile
from pathlib import Path

import pytest

from docdater import api
from docdater.api import Day, Document, Fact, ReadOptions
from docdater.chronology.lives import read_life
from docdater.chronology.written import parse_date
from docdater.errors import InputError
from docdater.evidence.case import Case
from docdater.evidence.facts import FactIndex
from docdater.evidence.registers import read_registers

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader>{}</teiHeader><text><body>{}</body></text></TEI>"""
REGISTER = TEI.format(
    "",
    """<listPerson>
<person xml:id="p1"><persName><forename>Ada</forename> <surname>Ash</surname></persName>
  <birth when="1840-02-03"/><death><date when="1903-05-06"/><placeName>York</placeName></death>
  <residence from="1902-03" to="1902-04"><placeName>Bath</placeName></residence></person>
<person xml:id="p2"><persName>Ash, Alan</persName>
  <note type="dates"><date>1880/1–99</date></note></person>
<person xml:id="p3"><persName>Elm, Eve Mary</persName><idno>https://example.org/people/7</idno>
  <floruit from="1908" to="1909"/></person>
<person xml:id="p4"><persName>Oak, Olga</persName></person></listPerson>
<listEvent><event when="1907-06-01"><label>Great Flood</label></event>
<event from="1901-07-01" to="1901-07-09" where="#bath">
  <desc><persName ref="#p1"/> at the spa</desc></event>
</listEvent><listPlace><place xml:id="bath"><placeName>Bath</placeName></place></listPlace>""",
)
TEXT = "Dear friend, some words."


@pytest.fixture
def register(tmp_path):
    (tmp_path / "register.xml").write_text(REGISTER, encoding="utf-8")
    return tmp_path / "register.xml"


def about(register, text=TEXT, keys=None, **extra):
    index = FactIndex(read_registers([register], ReadOptions()), ReadOptions())
    return [
        fact.value for fact in index.about(Case(Document("U", text, extra=extra, keys=keys or {})))
    ]


@pytest.mark.parametrize(
    ("written", "years"),
    [
        ("1809–82", (1809, 1882)),
        ("1808/9–82", (1808, 1882)),
        ("1799/1800–1871/2", (1799, 1872)),
        ("1809/10–82", (1809, 1882)),
        ("1885–12", (1885, 1912)),
        ("(1809-1882)", (1809, 1882)),
        ("d. 1870", (1760, 1870)),
        ("?–1870", (1760, 1870)),
        ("b. 1820", (1820, 1930)),
        ("b. c. 1820 d. 1870", (1818, 1870)),
        ("b. 1819 or 1820 d. 1870", (1819, 1870)),
        ("* 3. 5. 1840, † 1901", (1840, 1901)),
        ("geb. 1840, gest. 1901", (1840, 1901)),
        ("fl. 1860s", (1860, 1869)),
    ],
)
def test_a_life_is_read(written, years):
    life = read_life(written, parse_date)
    assert (life.date.earliest, life.date.latest) == years
    assert life.is_floruit == written.startswith("fl")


@pytest.mark.parametrize(
    ("name", "key", "found"),
    [
        ("Ash, Ada", "", ["Ada Ash"]),
        ("ALAN ASH", "", ["Ash, Alan"]),
        ("Elm, E. M.", "", ["Elm, Eve Mary"]),
        ("Ève Elm", "", ["Elm, Eve Mary"]),
        ("Ash, A.", "", []),
        ("Ash", "", []),
        ("Ash, A.", "register.xml#p2", ["Ash, Alan"]),
        ("Ash, Ada", "#p2", ["Ash, Alan"]),
        ("Mrs Birch", "http://example.org/people/7/", ["Elm, Eve Mary"]),
        ("Ash, Ada", "#p77", []),
        ("Ash, Ada", "https://elsewhere.example/5", ["Ada Ash"]),
    ],
)
def test_people_are_matched_by_key_and_then_by_a_name_that_fits_one(register, name, key, found):
    assert about(register, keys={name: key}, recipient=name) == found
    assert about(register, sender=name, senderID=key) == found


def test_a_letter_in_tei_is_matched_by_its_key_to_a_file_in_a_zip(model, tmp_path):
    with zipfile.ZipFile(tmp_path / "people.zip", "w") as people:
        people.writestr(
            "reg_5.xml", "<person><persName>Other Name</persName><death>1902</death></person>"
        )
    sent = '<correspAction type="sent"><persName key="../regs/reg_5.xml">N. N.</persName>'
    sent += "</correspAction>"
    (tmp_path / "letter.xml").write_text(
        TEI.format(f"<correspDesc>{sent}</correspDesc>", f"<p>{TEXT}</p>")
    )
    [answer] = api.predict(
        model, api.read(tmp_path / "letter.xml"), registers=tmp_path / "people.zip"
    )
    assert answer.latest <= 1902


def test_lives_stays_and_events_limit_the_answers(model, register):
    def ask(text=TEXT, **extra):
        return api.predict(
            model, [Document("U", text, extra=extra)], precision="day", registers=[register]
        )[0]

    assert ask(recipient="Ash, Ada").not_after <= Day(1903, 5, 6)
    assert ask(f"{TEXT} The great flood.").not_before >= Day(1907, 6, 1)
    stays = [(Day(1901, 7, 1), Day(1901, 7, 9)), (Day(1902, 3, 1), Day(1902, 4, 30))]
    for one in ask(sender="Ash, Ada", place="Bath").candidates:
        assert any(first <= one.not_before <= one.not_after <= last for first, last in stays)
    assert about(register, sender="Oak, Olga", recipient="Ash, Ada", place="Bath") == ["Ada Ash"]


def test_a_floruit_favours_its_years_and_rules_out_no_other(model, register):
    def ask(text):
        return api.predict(
            model, [Document("U", text, extra={"sender": "Eve Elm"})], registers=register
        )[0]

    assert ask(TEXT).chance_of(1909) > 1.5 * api.predict(model, TEXT)[0].chance_of(1909)
    assert ask(f"3 May 1902\n{TEXT}").year == 1902


def test_a_table_holds_lives_stays_and_events(tmp_path):
    (tmp_path / "r.csv").write_text(
        "Our people\n\nName;Born;Died;Dates;Place;From;To;Event\nAda Ash;1840;1903\n"
        "Alan Ash;;;d. 1899\nAda Ash;;;;Bath;1901;1902\n;;;1 June 1907;;;;Great Flood\n"
    )
    assert [str(fact) for fact in read_registers([tmp_path / "r.csv"], ReadOptions())] == [
        "person 'Ada Ash': 1840-1903",
        "person 'Alan Ash': 1789-1899",
        "place 'Bath' of Ada Ash: 1901-1902",
        "text 'Great Flood': post 1 June 1907",
    ]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name,born\nAda Ash,long ago\n", r"r\.csv, row 2"),
        ("name,colour\nAda Ash,red\n", "no header names a name"),
        ("name,born\nAda Ash,\n", "no person or event with a date"),
    ],
)
def test_a_bad_register_is_named(tmp_path, table, message):
    (tmp_path / "r.csv").write_text(table)
    with pytest.raises(InputError, match=message):
        read_registers([tmp_path / "r.csv"], ReadOptions())


def test_person_is_either_correspondent_unless_it_is_a_column(ask):
    facts = [Fact("person", "Lyell", "1797/8–02")]
    assert ask(TEXT, [Fact("person", "Lyell", "d. 1902")], recipient="Lyell").latest <= 1902
    assert ask(TEXT, facts, sender="Lyell").latest <= 1802
    assert ask(TEXT, facts, sender="Lyell", person="Hooker").year > 1900


def test_each_fact_is_counted_and_an_idle_one_is_named(docdater, register):
    Path("l.csv").write_text(f'id,text,sender\n1,{TEXT[:4]},Ada Ash\n2,{TEXT[:4]},"Ash, Ada"\n')
    rows = csv.DictReader(io.StringIO(docdater("inspect", "l.csv", "--register", register).stdout))
    assert {row["value"]: row["documents"] for row in rows if row["field"] == "person"} == {
        "Ada Ash": "2", "Ash, Alan": "0", "Elm, Eve Mary": "0"
    }  # fmt: skip
    said = docdater("date", "l.csv", "--register", register).stderr
    assert "The fact person 'Ada Ash': 3 February 1840 to 6 May 1903 bears on 2 documents." in said
    assert "No document matches 4 facts" in said
    assert "Great Flood" in said
    assert "no date for 1 entry: 'Oak, Olga'" in said


def test_darwins_people_are_all_found_and_outlive_their_letters(corpora):
    facts = read_registers([corpora / "tei/darwin-people.zip"], ReadOptions())
    index, found = FactIndex(facts, ReadOptions()), set()
    for letter in api.read(corpora / "tei/darwin.zip"):
        for fact in index.about(Case(letter)):
            found.add(fact)
            life = index.limit(fact).date
            assert life.undated or life.earliest <= letter.date.latest
            assert life.undated or letter.date.earliest <= life.latest
    assert len(found) == len(facts) == 305
