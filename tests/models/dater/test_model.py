import io
import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from docdater.chronology.distribution import year_range
from docdater.chronology.timeline import Timeline
from docdater.errors import DocdaterError, FormatError, InputError
from docdater.models.base import Examples, Inputs, State
from docdater.models.dater import Dater, DaterOptions
from docdater.models.dater.settings import Hyperparameters
from docdater.scoring.years import covered, widths


def ranges(dater, inputs):
    return year_range(dater.date(inputs).distribution, dater.timeline, 0.9)


def by_period(examples, timeline, exact=0):
    periods = timeline.partitions["period"]
    labels = periods.bounds[periods.classes(examples.labels)]
    labels[:exact] = examples.labels[:exact]
    return replace(examples, labels=labels)


def test_unseen_documents_are_dated_closely_with_honest_ranges(dater, unseen, error):
    assert error(dater.date(unseen.inputs), unseen) < 1.5
    assert 0.86 <= covered(unseen.labels, ranges(dater, unseen.inputs)).mean() <= 0.99


def test_each_task_gets_its_class(dater, unseen):
    classes = dater.date(unseen.inputs).classes
    right = {
        task: np.mean(classes[task] == partition.classes(unseen.labels))
        for task, partition in dater.timeline.partitions.items()
    }

    assert right["period"] > 0.8
    assert right["five_years"] > 0.7
    assert right["year"] > 0.25


def test_any_text_gets_a_distribution_that_sums_to_one(dater, unseen):
    rng = np.random.default_rng(0)
    noise = ["".join(map(chr, rng.integers(0, 0xE000, size))) for size in (1, 5, 300)]
    huge = " ".join(unseen.inputs.texts) * 11
    distribution = dater.date(Inputs(["", " \n", "1923", huge, *noise])).distribution

    assert len(huge) > 600_000
    assert (distribution > 0).all()
    np.testing.assert_allclose(distribution.sum(axis=1), 1)


def test_no_documents_get_no_rows(dater):
    assert dater.date(Inputs([])).distribution.shape == (0, 40)
    assert dater.date_adapted(Inputs([])).distribution.shape == (0, 40)


def test_a_result_does_not_depend_on_the_rest_of_the_batch(dater, unseen):
    batch = dater.date(Inputs([*unseen.inputs.texts * 6, "altre parole"]))

    for row in (0, 7, 1199):
        alone = dater.date(unseen.inputs.take([row % 200]))
        np.testing.assert_allclose(alone.distribution[0], batch.distribution[row], atol=1e-5)
        assert alone.classes["year"][0] == batch.classes["year"][row]


def test_a_saved_model_predicts_the_same(dater, unseen):
    state, file = dater.state(), io.BytesIO()
    np.savez(file, **state.arrays)
    arrays = dict(np.load(io.BytesIO(file.getvalue()), allow_pickle=False))

    loaded = Dater(dater.timeline).restore(State(json.loads(json.dumps(state.values)), arrays))

    before, after = dater.date(unseen.inputs), loaded.date(unseen.inputs)
    np.testing.assert_array_equal(before.distribution, after.distribution)
    np.testing.assert_equal(before.classes, after.classes)
    np.testing.assert_array_equal(loaded.out_of_fold.distribution, dater.out_of_fold.distribution)
    np.testing.assert_array_equal(loaded.suspects(), dater.suspects())


def test_a_saved_model_answers_by_its_own_numbers_and_not_by_the_defaults(dater, unseen):
    state = dater.state()
    named = state.values["hyperparameters"]

    def restored(values):
        return Dater(dater.timeline).restore(State({"hyperparameters": values}, state.arrays))

    doubting = restored(named | {"unseen_documents": 3000})

    assert set(named) == set(Hyperparameters.model_fields)
    assert widths(ranges(doubting, unseen.inputs)).min() > 30
    with pytest.raises(FormatError, match="lacks 'odd'"):
        restored({name: value for name, value in named.items() if name != "odd"})


def test_an_incomplete_state_is_refused(dater):
    arrays = {name: array for name, array in dater.state().arrays.items() if "pieces" not in name}

    with pytest.raises(FormatError, match=r"lacks 'dater\.years\.pieces'"):
        Dater(dater.timeline).restore(State({}, arrays))


def test_training_repeats_exactly(learn, training):
    first, second = (learn(training.take(np.arange(40))).state().arrays for _ in range(2))

    np.testing.assert_equal(first, second)


def test_importing_the_model_loads_no_heavy_library():
    heavy = "{'sklearn', 'pandas', 'torch', 'tensorflow', 'spacy'}"
    code = f"import sys, docdater.models.dater; print({heavy} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_short_and_foreign_texts_get_wider_ranges(dater, language, make_language, unseen):
    short = language.examples(100, seed=3, length=6)
    foreign = make_language(language.timeline, "абвгдежзик").examples(20, seed=4)
    usual = widths(ranges(dater, unseen.inputs)).mean()

    assert widths(ranges(dater, short.inputs)).mean() > 2 * usual
    assert covered(short.labels, ranges(dater, short.inputs)).mean() > 0.8
    assert widths(ranges(dater, foreign.inputs)).min() > 30


def test_warnings_name_what_is_wrong(dater, language, unseen):
    foreign = "Это письмо написано совсем на другом языке, и модель его не знает"
    letter = language.text(1920, np.random.default_rng(0), letter=True)

    warnings = dater.date(Inputs(["", "ciao", foreign, letter])).warnings

    for warning, part in zip(warnings, ["empty", "short", "language", "style"], strict=True):
        assert part in warning
    assert np.mean([bool(warning) for warning in dater.date(unseen.inputs).warnings]) < 0.03


def test_period_labels_teach_periods_alone(learn, language, training, unseen):
    periods = language.timeline.partitions["period"]

    prediction = learn(by_period(training, language.timeline)).date(unseen.inputs)

    assert list(prediction.classes) == ["period"]
    assert np.mean(prediction.classes["period"] == periods.classes(unseen.labels)) > 0.8
    assert np.ptp(prediction.distribution[:, :8], axis=1).max() < 1e-9


def test_coarse_labels_add_to_a_few_exact_ones(learn, language, training, unseen, error):
    mixed = learn(by_period(training, language.timeline, exact=40)).date(unseen.inputs)
    exact = learn(training.take(np.arange(40))).date(unseen.inputs)

    assert list(mixed.classes) == ["period", "five_years", "year"]
    assert error(mixed, unseen) < 0.8 * error(exact, unseen)


def test_a_year_without_training_documents_can_be_the_answer(learn, language, training):
    gapped = learn(training.take(np.flatnonzero(training.labels[:, 0] != 1920)))

    distribution = gapped.date(language.examples(50, seed=5, years=[1920]).inputs).distribution

    assert distribution[:, 1920 - 1901].mean() > 0.05


@pytest.mark.parametrize(("years", "expected"), [(True, True), (False, False)])
def test_a_named_year_is_used_if_the_setting_says_so(learn, language, years, expected):
    def naming(examples):
        return Inputs([f"scritto nel {year}" for year in examples.labels[:, 0]])

    even = language.examples(60, seed=6, years=range(1902, 1941, 2))
    dater = learn(replace(even, inputs=naming(even)), DaterOptions(years=years, characters=False))

    assert (dater.date(Inputs(["scritto nel 1917"])).distribution[0, 16] > 0.3) == expected


@pytest.mark.parametrize("block", ["words", "characters", "entities", "embeddings"])
def test_each_block_can_date_alone(learn, language, training, unseen, error, block):
    def featured(examples):
        rng = np.random.default_rng(0)
        waves = np.sin(examples.labels[:, :1, None] * np.linspace(0.05, 0.6, 16) + np.arange(16))
        embeddings = list((waves + rng.normal(0, 0.3, (len(waves), 3, 16))).astype(np.float32))
        entities = [[text.split()[:20], text.split()[20:]] for text in examples.inputs.texts]
        return replace(examples, inputs=Inputs(examples.inputs.texts, embeddings, entities))

    options = DaterOptions(**{"words": False, "characters": False, block: True})
    dater = learn(featured(training), options)

    assert dater.needs == {block} & {"entities", "embeddings"}
    assert error(dater.date(featured(unseen).inputs), unseen) < 2
    assert bool(dater.explain(unseen.inputs.texts[0])) == (not dater.needs)


def test_twenty_documents_are_enough_for_honest_ranges(learn, training, unseen):
    dater = learn(training.take(np.arange(20)))

    assert covered(unseen.labels, ranges(dater, unseen.inputs)).mean() > 0.8


def test_a_timeline_of_centuries_needs_no_periods(learn, make_language, error):
    language = make_language(Timeline(1500, 1899))
    unseen = language.examples(50, seed=2)

    dater = learn(language.examples(150, seed=1), timeline=language.timeline)

    prediction = dater.date(unseen.inputs)
    assert list(prediction.classes) == ["five_years", "year"]
    assert error(prediction, unseen, language.timeline) < 20


def test_iteration_learns_as_well_as_one_pair_matrix(learn, dater, training, unseen, error):
    sharded = learn(training, DaterOptions(shard_size=100))

    assert error(sharded.date(unseen.inputs), unseen) < 1.03 * error(
        dater.date(unseen.inputs), unseen
    )
    assert 0.8 < error(sharded.out_of_fold, training) < 2.2


@pytest.mark.parametrize("shard_size", [4000, 50])
@pytest.mark.parametrize("tie", ["groups", "copies"])
def test_tied_documents_cannot_date_each_other(learn, training, error, shard_size, tie):
    rows = np.tile(np.arange(60), 2)
    ending = " bis" if tie == "groups" else "\n"
    texts = [*training.inputs.texts[:60], *(text + ending for text in training.inputs.texts[:60])]
    unrelated = training.labels[100:160][rows]
    examples = Examples(Inputs(texts), unrelated, rows if tie == "groups" else None)

    dater = learn(examples, DaterOptions(shard_size=shard_size, folds=3))

    assert error(dater.out_of_fold, examples) > 7


def test_wrong_dates_are_suspected_and_do_little_harm(learn, dater, training, unseen, error):
    labels = training.labels.copy()
    labels[:15] = 1901 + (labels[:15] - 1901 + 20) % 40

    misled = learn(replace(training, labels=labels))

    suspects = misled.suspects()
    assert np.sum(suspects < 15) >= 12
    assert np.mean(suspects < 15) >= 0.8
    assert len(dater.suspects()) <= 2
    assert error(misled.date(unseen.inputs), unseen) < 1.7


def test_unusable_training_sets_are_refused(learn, training):
    few = training.take(np.arange(30))
    cases = {
        "at least 20 dated documents with text, and got 19": training.take(np.arange(19)),
        "with text, and got 0": replace(few, inputs=Inputs([" "] * 30)),
        "only 2 distinct texts or groups": replace(few, groups=np.arange(30) % 2),
        "outside the timeline 1901-1940": replace(few, labels=few.labels + 100),
        "30 texts but 29 dates": replace(few, labels=few.labels[1:]),
    }

    for message, examples in cases.items():
        with pytest.raises(InputError, match=message):
            learn(examples)
    with pytest.raises(InputError, match="set to use entities"):
        learn(few, DaterOptions(entities=True))


def test_a_model_must_learn_first_and_read_something(language):
    with pytest.raises(DocdaterError, match="learnt nothing yet"):
        Dater(language.timeline).date(Inputs(["testo"]))
    with pytest.raises(ValueError, match="turn on at least one"):
        DaterOptions(words=False, characters=False)
