"""The exchange, links, facts, bulk acceptance, merging, and what is exported of a decision."""

import json
import re

import docx
import pytest
from made_up_letters import moment_of
from review_projects import DATED, TRUTH, add, decide, read, rows

from docdater.errors import InputError
from docdater.review import facts, imports, listing
from docdater.review.decisions import history_of, set_undone
from docdater.review.exports import export, exported
from docdater.review.facts import NewFact, Verdict
from docdater.review.learning import Learner
from docdater.review.models import ModelStore
from docdater.review.progress import quietly
from docdater.review.proposals import Selection, accept, propose
from docdater.review.viewing import document_values


def ask(project, question, *arguments):
    with project.reading() as database:
        return question(database, *arguments)


def state(project, field, value, date, **more):
    return facts.add_fact(project, NewFact(field=field, value=value, date=date), **more)


def merge(project, tmp_path, table):
    (path := tmp_path / "theirs.csv").write_text(f"id,date,resp,note\n{table}")
    return [
        row["outcome"] for row in imports.import_decisions(project, path, "Importer", False)["rows"]
    ]


def test_the_exchange_has_both_directions_in_order_with_the_undated_at_their_places(trained):
    found = ask(trained, listing.exchange, "U0")["rows"]
    days = [row["day"] for row in found]
    assert days == sorted(days)
    assert len({row["heading"] for row in found}) == 2
    assert {row["status"] for row in found} == {"dated", "undated"}
    assert {row["id"] for row in found} <= rows(trained, exchange="U0").keys()
    assert "U0" in [row["id"] for row in found]


def test_the_catalogue_sorts_by_the_day(untrained):
    assert list(rows(untrained, show="dated", sort="catalogue")) == [
        one.id for one in sorted(DATED, key=moment_of)
    ]


def test_search_folds_every_script_and_finds_a_year(empty):
    add(empty, "t.csv", "id,date,text\na,1901,Łódź Straße ἀρχή λόγος\nb,1902,other\n")
    read(empty)
    decide(empty, "b", "1877")
    for words, id_ in [
        ("lodz", "a"),
        ("STRASSE", "a"),
        ("αρχη", "a"),
        ("ΛΟΓΟΣ", "a"),
        ("1877", "b"),
    ]:
        assert list(rows(empty, q=words)) == [id_]


def test_the_surest_first_skips_no_letter_while_the_answers_change(trained):
    learner, query, seen = (
        Learner(trained),
        listing.Query(show="open", sort="chance", down=True),
        [""],
    )
    while id_ := ask(trained, listing.following, query, seen[-1], False)["id"]:
        seen.append(id_)
        decide(trained, id_)
        if len(seen) % 20 == 0:
            learner.date_again()
    assert not rows(trained, show="open")


def test_a_refusal_replaces_a_confirmation_and_undoing_brings_it_back(untrained):
    facts.judge_link(untrained, Verdict(id="U0", other="L1", direction="answers", holds=True))
    step = facts.judge_link(untrained, Verdict(id="L1", other="U0", holds=False))["step"]
    assert [one["date"] for one in ask(untrained, facts.all_facts)["facts"]] == ["unrelated to U0"]
    facts.set_step_undone(untrained, step, True)
    assert [one["date"] for one in ask(untrained, facts.all_facts)["facts"]] == ["answers L1"]


def test_facts_are_counted_changed_and_imported(untrained, tmp_path):
    assert state(untrained, "sender", "Nobody", "1901")["documents"] == 0
    assert state(untrained, "person", "Owner", "post 1900", replacing=1)["documents"] == 230
    (tmp_path / "r.csv").write_text("name,born,died\nOwner,1850,1930\nAnn Ash,1800,1880\nAl,,\n")
    done = facts.import_facts(untrained, tmp_path / "r.csv")
    assert (done["facts"], done["idle"]) == (2, 1)
    assert done["remark"].startswith("r.csv: no date for 1 entry")
    assert [one["documents"] for one in ask(untrained, facts.all_facts)["facts"]] == [230, 230, 0]
    (tmp_path / "f.csv").write_text("field,value,date\nid,U0,1901\nid,U1,near U999\n")
    with pytest.raises(InputError, match=r"^f\.csv, row 3.*U999"):
        facts.import_facts(untrained, tmp_path / "f.csv")
    assert len(ask(untrained, facts.all_facts)["facts"]) == 3


def test_a_circle_of_facts_is_not_stored(untrained):
    state(untrained, "id", "U0", "after U1")
    with pytest.raises(InputError, match="contradict one another"):
        state(untrained, "id", "U1", "answers U0")


def test_a_decision_against_a_fact_is_flagged_whichever_comes_first(untrained):
    decide(untrained, "U0", "1905")
    step = state(untrained, "id", "U0", "ante 1903")["step"]
    state(untrained, "id", "U2", "answers U1")
    decide(untrained, "U2", "1903")
    assert list(rows(untrained, show="against")) == ["U0"]
    decide(untrained, "U1", "1904")
    facts.set_step_undone(untrained, step, True)
    assert list(rows(untrained, show="against")) == ["U1", "U2"]


def test_bulk_acceptance_lists_checks_again_and_is_undone_one_by_one(trained):
    offer = propose(trained, ModelStore(trained).load().updated, Selection(), quietly)
    left, moved, undone, *rest = (one["id"] for one in offer["items"])
    state(trained, "id", moved, "1850")

    done = accept(ModelStore(trained), offer["stamp"], "Editor", [left])
    set_undone(trained, done["act"], True, undone)

    assert done["changed"] == [moved]
    assert list(rows(trained, show="accepted")) == rest


def test_a_merge_accounts_for_every_row(untrained, tmp_path):
    decide(untrained, "U0", "1903")
    decide(untrained, "U1", "3 May 1904")
    decide(untrained, "U2", kind="postponed")
    table = "U0,1905,Bea,Why\nU1,1904-05-03,Bea,Agreed\nU2,1906,Bea,\nU3,,Bea,Look again\n"
    table += "U4,04/05/1866,Bea,\nU5,1907,Bea,\nU6,,,\n"

    assert merge(untrained, tmp_path, table) == [
        "date",
        "agrees",
        "postponed",
        "noted",
        "ambiguous",
        "taken",
        "empty",
    ]

    assert merge(untrained, tmp_path, table) == [
        "date",
        "same",
        "postponed",
        "same",
        "ambiguous",
        "same",
        "empty",
    ]
    waiting = {one["id"]: one for one in ask(untrained, imports.disagreements)}
    assert (waiting["U0"]["ours"]["name"], waiting["U0"]["offered"][0]["note"]) == ("1903", "Why")
    assert [one["name"] for one in waiting["U4"]["offered"]] == ["4 May 1866", "5 April 1866"]
    assert len(waiting) == 3
    assert [(one["resp"], one["note"]) for one in ask(untrained, history_of, "U3")] == [
        ("Bea", "Look again")
    ]
    assert list(rows(untrained, show="decided")) == ["U0", "U1", "U5"]


@pytest.mark.parametrize(("take", "date"), [(0, "1905"), (None, "1903")])
def test_a_disagreement_waits_until_it_is_settled(untrained, tmp_path, take, date):
    decide(untrained, "U0", "1903")
    merge(untrained, tmp_path, "U0,1905,Bea,Why\n")
    [one] = ask(untrained, imports.disagreements)
    choice = imports.Choice(take=take, revision=one["revision"], who="Editor")

    act = imports.settle_disagreement(untrained, one["number"], choice)["act"]

    assert (rows(untrained)["U0"]["decided"], ask(untrained, history_of, "U0")[0]["resp"]) == (
        date,
        "Bea",
    )
    merge(untrained, tmp_path, "U0,1905,Bea,Why\n")
    assert not ask(untrained, imports.disagreements)
    set_undone(untrained, act, True)
    assert len(ask(untrained, imports.disagreements)) == 1


def test_a_footnote_is_built_from_the_decision_and_its_links(untrained):
    facts.judge_link(untrained, Verdict(id="U0", other="L1", direction="answers", holds=True))
    decide(untrained, "U0", "3 May 1904", cert="medium", note="See also the paper.", cites=["U1"])
    decide(untrained, "U1", "1904")
    decide(untrained, "L0", "", kind="kept")

    own = ask(untrained, document_values, "U0")["decision"]
    export(ModelStore(untrained), "footnotes", quietly)

    assert re.fullmatch(
        r"The date is probably 3 May 1904\. The date is supported by the letter .* "
        r"\(conjecturally dated 1904\)\. The date is supported by the letter .* of \d+ \w+ 19\d\d, "
        r"which this one answers\. See also the paper\.",
        own["footnote"],
    )
    assert [one["id"] for one in own["citations"]] == ["U1", "L1"]
    printed = [one.text for one in docx.Document(exported(untrained, "footnotes")).paragraphs]
    assert own["footnote"] in printed
    assert any(re.fullmatch(r"The date given, .*, is retained\.", line) for line in printed)


def test_the_report_has_the_decisions(trained):
    decide(trained, "U0", note="By the paper.", off=["address"])
    export(ModelStore(trained), "report", quietly)
    page = exported(trained, "report").read_text("utf-8")
    content = json.loads(re.search('application/json">(.*?)</script>', page)[1])
    [entry] = [one for one in content["documents"] if one["id"] == "U0"]
    assert (entry["status"], entry["placed"]) == ("decided", TRUTH["U0"].year)
    assert [entry["decision"][name] for name in ("resp", "note", "off")] == [
        "Editor",
        "By the paper.",
        ["address"],
    ]
