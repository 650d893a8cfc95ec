import pytest
from made_up_letters import bare, undated

from docdater import api
from docdater.api import Day, Fact
from docdater.errors import InputError
from docdater.evidence.facts import read_facts
from docdater.evidence.index import plain


@pytest.fixture(scope="module")
def pair(fresh):
    """An early text and a late one."""
    texts = sorted(bare(fresh), key=lambda one: one.date.not_before)
    return undated([texts[30], texts[-30]])


def test_a_lifetime_confines_the_letters_of_that_correspondent(ask, pair):
    facts = [Fact("sender", "lyell", "1797/1902-03-04", "ODNB")]

    answer = ask(pair[1].text, facts, sender="Lyell, Charles")

    assert answer.not_after <= Day(1902, 3, 4)
    assert "can only date from" in answer.reason
    assert "(ODNB)" in answer.reason
    assert ask(pair[1].text, facts, sender="Lyellson").year > 1902


def test_a_term_cannot_appear_before_its_date(ask, pair):
    facts = [Fact("text", "Origin of Species", "post 1909")]
    assert ask(f"{pair[0].text} The origin of\nspecies.", facts).earliest >= 1909
    assert ask(f"{pair[0].text} The origin.", facts).year < 1909


def test_a_document_may_follow_a_dated_one(ask, pair, collection):
    last = max((one for one in collection if one.date.latest == 1908), key=lambda d: d.date.days)
    answer = ask(pair[0].text, [Fact("id", "U", f"after {last.id}")])
    assert answer.not_before >= last.date.not_before
    assert f"was written after {last.id}" in answer.reason


def test_an_order_between_undated_documents_moves_both(model, pair):
    early, late = api.predict(model, pair, precision="day")
    facts = [Fact("id", pair[0].id, f"after {pair[1].id}")]

    second, first = api.predict(model, pair, precision="day", facts=facts)

    assert early.year < late.year
    assert first.year <= second.year
    assert second.distribution @ model.timeline.years > early.distribution @ model.timeline.years
    assert first.distribution @ model.timeline.years < late.distribution @ model.timeline.years


def test_facts_that_contradict_each_other_are_reported(ask, pair):
    facts = [Fact("id", "U", "ante 1903"), Fact("sender", "Ann", "post 1908")]
    warning = ask(pair[0].text, facts, sender="Ann").warning
    assert "the fact id 'U': ante 1903 contradicts the fact sender 'Ann': post 1908" in warning


def test_a_circle_of_documents_is_refused(model, pair):
    first, second = (one.id for one in pair)
    facts = [Fact("id", first, f"after {second}"), Fact("id", first, f"before {second}")]
    with pytest.raises(InputError, match="contradict one another"):
        api.predict(model, pair, facts=facts)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("text,the,some day", r"facts\.csv, row 2"),
        ("text,the,after X9", "'X9' is no date, and no document"),
        ("text,,1905", "needs a field, a value and a date"),
    ],
)
def test_a_bad_row_is_named(model, pair, tmp_path, row, message):
    (tmp_path / "facts.csv").write_text(f"field,value,date\n{row}\n")
    with pytest.raises(InputError, match=message):
        api.predict(model, pair, facts=tmp_path / "facts.csv")


def test_a_fact_that_matches_nothing_is_mentioned(ask, pair, caplog):
    ask(pair[0].text, [Fact("sender", "Nobody", "1905")])
    assert "No document matches 1 fact" in caplog.text


def test_a_table_of_facts_names_its_encoding_and_takes_another(tmp_path, capsys):
    path = tmp_path / "facts.csv"
    path.write_text("field;value;date\nplace;Łódź;post 1859\n", encoding="cp1250")
    read_facts(path)
    assert "Windows-1252" in capsys.readouterr().err
    assert read_facts(path, "cp1250")[0].value == "Łódź"


def test_an_accent_stored_apart_from_its_letter_still_matches():
    assert plain("Mu\u0308ller") == plain("Müller") == "müller"
