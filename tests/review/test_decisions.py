import pytest
import review_projects
from review_projects import decide, rows

from docdater.errors import InputError
from docdater.review.decisions import history_of, set_undone, teaching
from docdater.review.errors import ConflictError, MissingError
from docdater.review.exports import export
from docdater.review.imports import import_decisions
from docdater.review.models import ModelStore
from docdater.review.progress import quietly


def standing(project, id_):
    row = rows(project)[id_]
    return row["status"], row["decided"]


def test_each_kind_of_decision_and_which_of_them_teach(untrained):
    decide(untrained, "U0", "18 Nov [1905]")
    decide(untrained, "U1", "before 1904")
    decide(untrained, "U2", kind="postponed")
    decide(untrained, "L0", "", kind="kept")
    assert standing(untrained, "U0") == ("decided", "18 November 1905")
    assert standing(untrained, "U2") == ("postponed", "")
    assert standing(untrained, "L0") == ("decided", rows(untrained)["L0"]["catalogue"])
    with untrained.reading() as database:
        assert list(teaching(database)[0]) == ["U0", "U1"]


def test_a_bad_decision_changes_nothing(untrained):
    before = rows(untrained)
    for given, message in [
        ({"date": "n.d."}, "is no date"),
        ({"date": "31 February 1905"}, "31 February 1905"),
        ({"resp": " "}, "Give your name"),
        ({"resp": "#docdater"}, "stands for the model"),
        ({"resp": "docdater"}, "stands for the model"),
        ({"resp": "Editor #docdater"}, "stands for the model"),
        ({"kind": "kept"}, "no date for U0 to keep"),
    ]:
        with pytest.raises(InputError, match=message):
            decide(untrained, "U0", **given)
    with pytest.raises(MissingError, match="No such document"):
        decide(untrained, "U999", "1905")
    assert rows(untrained) == before


def test_undo_brings_back_what_stood_before_and_spares_later_decisions(untrained):
    first, second = decide(untrained, "U0", "1903"), decide(untrained, "U0", "1904")
    for act, undone, expected in [
        (second, True, ("decided", "1903")),
        (second, False, ("decided", "1904")),
        (first, True, ("decided", "1904")),
        (second, True, ("undated", None)),
    ]:
        set_undone(untrained, act, undone)
        assert standing(untrained, "U0") == expected
    with untrained.reading() as database:
        assert [one["name"] for one in history_of(database, "U0")] == ["1904", "1903"]


def test_a_decision_or_an_undo_that_the_editor_has_not_seen_is_not_overwritten(untrained):
    act = decide(untrained, "U0", "1903")
    with pytest.raises(ConflictError, match="elsewhere"):
        decide(untrained, "U0", "1904", revision=0)
    set_undone(untrained, act, True)
    with pytest.raises(ConflictError, match="elsewhere"):
        decide(untrained, "U0", "1904", revision=1)


def test_a_table_of_decisions_travels_between_projects(untrained, tmp_path):
    decide(untrained, "U0", "18 Nov 1905", cert="low", note='=1+1, "so"\nand so')
    decide(untrained, "U1", "ca. 1905")
    decide(untrained, "U2", "1907")
    export(ModelStore(untrained), "decisions", quietly)
    table, other = (
        untrained.exports / "decisions.csv",
        review_projects.untrained(tmp_path / "other"),
    )
    decide(other, "U2", "1908")
    done = import_decisions(other, table, "Colleague", replace=False)
    assert (done["taken"], done["kept"], standing(other, "U2")[1]) == (2, ["U2"], "1908")
    assert import_decisions(other, table, "Colleague", replace=True)["same"] == 2
    export(ModelStore(other), "decisions", quietly)
    assert (other.exports / "decisions.csv").read_bytes() == table.read_bytes()
    set_undone(other, done["act"], True)
    assert list(rows(other, show="decided")) == ["U2"]


def test_a_table_with_bad_rows_is_not_imported_at_all(untrained, tmp_path):
    (table := tmp_path / "theirs.csv").write_text("id,date\nU0,1905\nU999,1905\nU1,soon\n")
    with pytest.raises(InputError, match=r"(?s)theirs\.csv, row 4.*theirs\.csv, row 3") as refusal:
        import_decisions(untrained, table, "Editor", replace=False)
    assert str(tmp_path) not in str(refusal.value)
    assert not rows(untrained, show="decided")


def test_an_imported_answer_of_the_model_stays_the_models(untrained, tmp_path):
    decide(untrained, "U0", "1903")
    (table := tmp_path / "t.csv").write_text("id,date,resp\nU0,1905,#docdater\nU1,1905,#docdater\n")
    import_decisions(untrained, table, "Editor", replace=True)
    assert standing(untrained, "U0") == ("decided", "1903")
    assert standing(untrained, "U1") == ("accepted", "1905")
