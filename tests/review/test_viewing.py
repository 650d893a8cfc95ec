import pytest
from review_projects import OPEN, TRUTH, decide, rows

from docdater.errors import InputError
from docdater.reporting.report.words import WordEvidence
from docdater.review.facts import NewFact, add_fact, remove_fact
from docdater.review.learning import Learner
from docdater.review.viewing import examined_values


@pytest.fixture
def view(trained):
    store = Learner(trained).store
    words = WordEvidence(store.load().trained)

    def values(id_, off=None):
        with trained.reading() as database:
            return examined_values(database, id_, store.load(), words, off)

    return values


def test_a_document_agrees_with_its_row_after_an_update(trained, view):
    for one in OPEN[:55]:
        decide(trained, one.id)
    Learner(trained).update()
    for id_, row in list(rows(trained, show="open").items())[:5]:
        shown = view(id_)
        assert (shown["year"], shown["chance"]) == (
            row["year"],
            pytest.approx(row["chance"], abs=1e-3),
        )
        assert shown["candidates"][0]["written"] == str(TRUTH[id_])
        days = shown["days"][shown["year"]]
        assert sum(filter(None, days)) == pytest.approx(shown["chance"], abs=1e-3)


def test_a_decided_document_is_not_its_own_evidence(trained, view):
    decide(trained, "U0", f"{1901 if TRUTH['U0'].year > 1905 else 1910}")
    before = view("U0")
    Learner(trained).update()
    assert view("U0")["year"] == before["year"] == TRUTH["U0"].year
    assert "U0" not in [one["id"] for one in view("U0")["parallels"]]


def test_each_source_has_a_curve_and_can_be_switched_off(view):
    whole = view("U0")
    names = [source["name"] for source in whole["sources"]]
    assert {"wording", "dateline", "sender and recipient"} <= set(names)
    for source in whole["sources"]:
        assert sum(source["curve"]) == pytest.approx(1, abs=1e-3)
        without = view("U0", [source["name"]])
        assert without["yearChance"] != whole["yearChance"]
        assert not any(remark["text"] in without["reason"] for remark in source["remarks"])
    assert view("U0", names)["chance"] < 0.25


def test_a_dated_document_is_answered_without_its_catalogue_date(view):
    shown = view("L0")
    assert [source["name"] for source in shown["sources"] if not source["on"]] == ["catalogue"]
    assert (shown["narrowed"], view("L0", [])["narrowed"]) == (False, False)
    assert "catalogue" not in shown["reason"]


def test_a_fact_confines_the_answer_at_once_and_the_table_after_an_update(trained, view):
    learner, year = Learner(trained), TRUTH["U0"].year
    other = 1901 if year > 1905 else 1910
    add_fact(trained, NewFact(field="id", value="U0", date=str(other), source="the diary"))
    assert view("U0")["year"] == other
    assert "(the diary)" in view("U0")["reason"]
    assert view("U0", ["fact"])["year"] == year
    learner.update()
    assert rows(trained)["U0"]["year"] == other
    remove_fact(trained, view("U0")["facts"][0]["number"])
    learner.update()
    assert rows(trained)["U0"]["year"] == view("U0")["year"] == year


def test_an_order_follows_the_other_documents_decision(trained, view):
    decide(trained, "U1", "1 January 1910")
    assert view("U0")["latest"] < 1910
    add_fact(trained, NewFact(field="id", value="U0", date="after U1"))
    assert view("U0")["earliest"] >= 1910
    assert "was written after U1" in view("U0")["reason"]


def test_a_bad_fact_is_refused(trained, view):
    for field, value, date, message in [
        ("ink", "blue", "1905", "no column 'ink'"),
        ("id", "U0", "soon", "soon"),
        ("id", "U0", "after U999", "no date and no document"),
        ("id", "U0", "after U0", "Only one document"),
        ("text", " ", "1905", "value"),
    ]:
        with pytest.raises(InputError, match=message):
            add_fact(trained, NewFact(field=field, value=value, date=date))
    assert view("U0")["facts"] == []


def test_a_year_beyond_the_timeline_is_drawn_on_a_wider_axis(trained, view):
    add_fact(trained, NewFact(field="id", value="U0", date="1915"))
    shown = view("U0")
    years, chances = shown["axis"]["years"], shown["axis"]["chances"]
    assert (shown["year"], years[0], years[-1], chances[-1]) == (1915, 1901, 1915, 1)
    assert {len(source["curve"]) for source in shown["sources"]} == {len(years)}
