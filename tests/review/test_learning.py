import zipfile
from dataclasses import replace

import pytest
from made_up_letters import undated
from review_projects import CHOICES, DATED, OPEN, TRUTH, decide, read, rows, write_letters

from docdater import api
from docdater.review.choices import TrainingChoices
from docdater.review.decisions import set_undone
from docdater.review.errors import ConflictError
from docdater.review.exports import export
from docdater.review.learning import Learner
from docdater.review.models import ModelStore
from docdater.review.progress import quietly
from docdater.review.proposals import Selection, accept, propose
from docdater.review.queue import teaching_order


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


def test_many_decisions_bring_a_new_fit_and_undoing_them_brings_the_old_answers_back(trained):
    learner, before = Learner(trained), chances(trained)
    acts = [decide(trained, one.id) for one in OPEN[:55]]
    learner.update()
    assert trained.setting("trust")["documents"] == len(DATED) + 55
    assert len(rows(trained, show="decided")) == 55
    assert sum(chances(trained)[one.id] != before[one.id] for one in OPEN[55:]) > 10

    for act in acts:
        set_undone(trained, act, True)
    learner.update()
    assert chances(trained) == before
    assert len(list(trained.models.iterdir())) == 2


def twins(project):
    """Two undated notes on a subject of their own, beside one that has nothing to do with them."""
    texts = {
        "first": "The Zebrawood and the Quokka have come from Ouagadougou, with Marzipan.",
        "second": "Marzipan! Thanks for it. Is Ouagadougou far? Keep Quokka off the Zebrawood.",
        "other": "Qqq www.",
    }
    notes = [replace(OPEN[0], id=id_, text=text) for id_, text in texts.items()]
    nameless = [replace(one, extra=dict.fromkeys(one.extra, "")) for one in notes]
    write_letters(project.sources / "letters.csv", [*DATED, *undated(nameless)])
    read(project)
    learner = Learner(project)
    learner.train(CHOICES)
    learner.update()
    return learner


def test_one_decision_dates_its_neighbour_again_with_no_new_fit_and_is_exported(empty):
    learner = twins(empty)
    before, fit = rows(empty), learner.store.load().name
    year = 1902 if before["second"]["year"] > 1905 else 1909

    act = decide(empty, "first", f"3 May {year}")
    learner.update()
    export(learner.store, "model", quietly)

    after, model = rows(empty), api.load(empty.exports / "model.docdater")
    [second] = [one for one in api.read(empty.sources / "letters.csv") if one.id == "second"]
    [answer] = api.predict(model, [second], precision="day")
    assert learner.store.load().name == fit
    assert after["second"]["year"] == answer.best_date.year == year
    assert after["second"]["chance"] == pytest.approx(answer.year_chance, abs=1e-3)
    assert f"first of 3 May {year}" in answer.reason
    assert after["other"]["chance"] == before["other"]["chance"]

    set_undone(empty, act, True)
    learner.update()
    assert rows(empty)["second"] == before["second"]


def test_the_app_leads_with_the_year_that_date_gives(untrained):
    Learner(untrained).train(TrainingChoices())
    answers = api.date(untrained.sources / "letters.csv")
    listed = rows(untrained, show="open").values()
    assert [row["year"] for row in listed] == [one.best_date.year for one in answers]


def test_accepted_answers_stay_the_models_and_never_teach_it(trained, empty):
    learner, before = Learner(trained), chances(trained)
    offered = offer(learner)
    sure = rows(trained, show="open", certainty="sure")
    assert offered["documents"] + offered["warned"] == len(sure) > 10
    assert 0 < offered["wrong"] <= 0.1 * offered["documents"]
    accept(ModelStore(trained), offered["stamp"], "Editor")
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
    assert accept(ModelStore(trained), offered["stamp"], "Editor")["passed"] == 1
    assert rows(trained)[surest]["decided"] == "1901"
    with pytest.raises(ConflictError, match="no longer on offer"):
        accept(ModelStore(trained), offered["stamp"], "Editor")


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


def test_a_project_has_answers_from_its_first_decision(empty):
    write_letters(empty.sources / "letters.csv", undated(OPEN[:3]))
    read(empty)
    learner = Learner(empty)
    learner.train(CHOICES)
    assert rows(empty)["U1"]["warning"].startswith("nothing bounds its year")
    assert empty.setting("trust")["accuracy"] is None

    decide(empty, "U0")
    learner.update()
    row = rows(empty)["U1"]
    assert row["earliest"] <= TRUTH["U1"].year <= row["latest"]
    assert row["latest"] - row["earliest"] > 20


def test_the_queue_takes_one_letter_of_each_undated_subject_first():
    texts = {
        **{f"pigeons {n}": "pigeons" for n in range(3)},
        "alone": "barnacles",
        **{f"worms {n}": "worms" for n in range(3)},
        **{f"orchids {n}": "orchids" for n in range(4)},
    }
    dated = api.Document("dated", "pigeons", api.Interval(1860, 1860))
    index = api.date(dated, [api.Document(*pair) for pair in texts.items()]).model.evidence.index
    unsure = dict.fromkeys(texts, 0.25)
    order = teaching_order(index, unsure)
    assert order[:2] == ["orchids 0", "worms 0"]
    assert sorted(order) == sorted(texts)
    postponed = {f"orchids {n}" for n in range(3)}
    order = teaching_order(index, unsure, postponed)
    assert order[0] == "orchids 3"
    assert not postponed & set(order)


def test_training_names_its_steps(untrained):
    steps = []
    Learner(untrained).train(CHOICES, lambda step, done, total: steps.append(step))
    assert steps[:2] == ["Learning from 150 dated documents", "Weighing the sources of evidence"]
