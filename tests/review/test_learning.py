import zipfile
from dataclasses import replace

import numpy as np
import pytest
from made_up_letters import undated
from review_projects import CHOICES, DATED, OPEN, TRUTH, decide, read, rows, write_letters

from docdater import api
from docdater.errors import InputError
from docdater.review.decisions import set_undone
from docdater.review.errors import ConflictError
from docdater.review.exports import export
from docdater.review.learning import Learner
from docdater.review.progress import quietly
from docdater.review.proposals import Selection, accept, propose


def chances(project):
    return {id_: row["chance"] for id_, row in rows(project).items()}


def offer(learner):
    return propose(learner.project, learner.store.load().updated, Selection(), quietly)


def test_the_table_holds_the_answers_of_the_library(trained):
    learner = Learner(trained)
    export(learner.store, "model", quietly)
    answers = api.predict(
        api.load(trained.exports / "model.docdater"), undated(OPEN), precision="day"
    )
    listed = rows(trained, show="open").values()
    assert [row["year"] for row in listed] == [one.best_date.year for one in answers]
    assert [row["chance"] for row in listed] == pytest.approx(
        [one.year_chance for one in answers], abs=1e-3
    )
    trust = trained.setting("trust")
    assert trust["accuracy"]["mean_error"] < trust["guess"]["mean_error"] / 2


def test_decisions_move_the_open_answers_and_undoing_them_moves_them_back(trained, monkeypatch):
    monkeypatch.setattr(updater, "FIRST_WEIGHING", 50)
    learner, before = Learner(trained), chances(trained)
    acts = [decide(trained, one.id) for one in OPEN[:55]]
    decided = rows(trained, show="decided")
    learner.update()
    assert learner.store.load().update.decided.weighed == 55
    assert [row | {"lesson": 0} for row in rows(trained, show="decided").values()] == [
        row | {"lesson": 0} for row in decided.values()
    ]
    assert sum(chances(trained)[one.id] != before[one.id] for one in OPEN[55:]) > 10
    for act in acts:
        set_undone(trained, act, True)
    learner.update()
    assert chances(trained) == before
    assert len(list(trained.models.iterdir())) == 3


def test_accepted_answers_stay_the_models_and_never_teach_it(trained, empty):
    learner, before = Learner(trained), chances(trained)
    offered = offer(learner)
    sure = rows(trained, show="open", certainty="sure")
    assert offered["documents"] + offered["warned"] == len(sure) > 10
    assert 0 < offered["wrong"] <= 0.1 * offered["documents"]
    accept(trained, offered["stamp"], "Editor")
    accepted = rows(trained, show="accepted")
    assert sum(row["placed"] != TRUTH[id_].year for id_, row in accepted.items()) <= 3
    learner.update()
    assert chances(trained) == before

    export(learner.store, "copies", quietly)
    zipfile.ZipFile(trained.exports / "decided-sources.zip").extractall(empty.sources)
    assert (empty.sources / "letters.csv").read_text().count("#docdater") == len(accepted)
    read(empty)
    assert rows(empty, show="accepted").keys() == accepted.keys()
    decide(empty, next(iter(accepted)), kind="kept")
    Learner(empty).train(CHOICES)
    assert empty.setting("trust")["documents"] == len(DATED) + 1


def test_accepting_spares_a_decision_that_came_after_the_count(trained):
    offered = offer(Learner(trained))
    surest = next(iter(rows(trained, show="open", sort="chance", down=True)))
    decide(trained, surest, "1901")
    assert accept(trained, offered["stamp"], "Editor")["passed"] == 1
    assert rows(trained)[surest]["decided"] == "1901"
    with pytest.raises(ConflictError, match="no longer on offer"):
        accept(trained, offered["stamp"], "Editor")


def test_an_update_takes_any_decision_and_any_change_of_the_sources(trained):
    for id_, date in [("U0", "1066"), ("U1", "after 1905"), ("U2", "1900-1904"), ("L0", "1902")]:
        decide(trained, id_, date)
    new = [replace(OPEN[5], id="copy"), replace(OPEN[6], id="blank", text="")]
    letters = [*undated(DATED[:2]), *DATED[2:], *undated([*OPEN, *new])]
    for kept in (letters, letters[3:]):
        write_letters(trained.sources / "letters.csv", kept)
        read(trained)
        Learner(trained).update()
        found = rows(trained)
        assert found["copy"]["year"] == found["U5"]["year"] == TRUTH["U5"].year
        assert found["blank"]["warning"] == "the text is empty"


def test_too_few_dates_are_explained(empty):
    write_letters(empty.sources / "letters.csv", DATED[:5])
    read(empty)
    with pytest.raises(InputError, match="at least 20 different dated texts"):
        Learner(empty).train(CHOICES)
    assert empty.setting("model") is None


def test_the_queue_takes_one_letter_of_each_undated_subject_first():
    texts = {
        "dated": "pigeons",
        **{f"pigeons {n}": "pigeons" for n in range(3)},
        "alone": "barnacles",
        **{f"worms {n}": "worms" for n in range(3)},
        **{f"orchids {n}": "orchids" for n in range(4)},
    }
    answers = [api.Answer(id_, distribution=np.full(4, 0.25)) for id_ in list(texts)[1:]]
    lessons = Lessons([api.Document(*pair) for pair in texts.items()])
    order = lessons.order(answers, ["dated"])
    assert order[:2] == ["orchids 0", "worms 0"]
    assert sorted(order) == sorted(one.id for one in answers)
    postponed = {f"orchids {n}" for n in range(3)}
    order = lessons.order(answers, ["dated"], postponed)
    assert order[0] == "orchids 3"
    assert not postponed & set(order)


def test_training_names_its_steps(untrained):
    steps = []
    Learner(untrained).train(CHOICES, lambda step, done, total: steps.append(step))
    assert steps[:2] == ["Learning from 150 dated documents", "Weighing the sources of evidence"]
