import made_up
import numpy as np
import pytest
from made_up import SMALL_NETWORK

from docdater.models.base import Examples, Inputs
from docdater.models.hierarchical import Hierarchical, HierarchicalOptions
from docdater.models.hierarchical.network import IntervalLoss, build_network

PERIODS = made_up.TIMELINE.partitions["period"]


def examples(count, seed, most_sentences=4):
    random = np.random.default_rng(seed)
    years = random.integers(1901, 1931, size=count)
    lengths = random.integers(1, most_sentences + 1, size=count)
    signal = np.eye(8)[PERIODS.class_of(years)]
    embeddings = [
        np.float32(random.normal(row, 0.3, (n, 8))) for row, n in zip(signal, lengths, strict=True)
    ]
    entities = [[[f"town{year // 3}"]] * n for year, n in zip(years, lengths, strict=True)]
    return Examples(Inputs([""] * count, embeddings, entities), np.column_stack([years, years]))


def fit(train, validation=None, seed=0, **options):
    model = Hierarchical(made_up.TIMELINE, HierarchicalOptions(**SMALL_NETWORK | options), seed)
    model.learn(train, validation)
    return model


@pytest.fixture(scope="module")
def model():
    return fit(examples(200, 0), examples(60, 1), max_epochs=30, patience=2)


def test_the_loss_is_that_of_all_touched_classes_together():
    logits = np.log([[0.2, 0.3, 0.5]], dtype=np.float32)
    loss = IntervalLoss(np.zeros(3, np.float32))(np.float32([[1, 1, 0]]), logits)
    assert float(loss) == pytest.approx(-np.log(0.5), abs=1e-5)


def test_training_stops_after_the_best_validation_epoch(model):
    merits = [np.mean([v for k, v in epoch.items() if "f1" in k]) for epoch in model.history]
    assert model.epochs == np.argmax(merits) + 1
    assert len(model.history) == model.epochs + 2
    assert model._validate(examples(60, 1)) | {"loss": 0} == model.history[model.epochs - 1] | {
        "loss": 0
    }


def test_padding_changes_nothing(model):
    inputs = examples(20, 2).inputs
    shortest = int(np.argmin(inputs.sentence_counts()))
    alone = model._probabilities(inputs.take([shortest]))["year"][0]
    assert alone == pytest.approx(model._probabilities(inputs)["year"][shortest], abs=1e-5)


def test_a_long_document_gets_the_mean_of_its_pieces(model):
    inputs = examples(20, 3, most_sentences=8).inputs
    long = inputs.take([inputs.sentence_counts().index(7)])
    pieces = model._probabilities(long.pieces(np.array([[0, 0, 4], [0, 4, 7]])))["year"]
    assert model._probabilities(long)["year"][0] == pytest.approx(pieces.mean(axis=0), abs=1e-5)


def test_a_seed_repeats_and_coarse_labels_teach_only_their_task():
    train, test = examples(120, 0), examples(60, 4)
    coarse = Examples(train.inputs, PERIODS.bounds[PERIODS.classes(train.labels)])
    first, again, other = (fit(coarse, seed=seed, sentences="none") for seed in (1, 1, 2))
    assert first.history == again.history != other.history
    classes = first.date(test.inputs).classes
    assert list(classes) == ["period"]
    assert (classes["period"] == PERIODS.classes(test.labels)).mean() > 0.8


def test_the_lstm_learns_from_sentences_alone_and_ignores_padding():
    test, lstm = (
        examples(60, 4),
        fit(examples(150, 0), sentences="lstm", lstm_units=8, entities=False),
    )
    assert (lstm.date(test.inputs).classes["period"] == PERIODS.classes(test.labels)).mean() > 0.8
    test_padding_changes_nothing(lstm)


@pytest.mark.parametrize(
    ("order", "depths"), [("forward", [2, 3, 4]), ("backward", [4, 3, 2]), ("absent", [2, 2, 2])]
)
def test_each_head_sits_at_its_depth(order, depths):
    import keras

    heads = {"period": 3, "five_years": 6, "year": 30}
    network = build_network(HierarchicalOptions(sentences="none", order=order), 0, 5, heads)
    below = [keras.Model(network.input, network.output[task]).layers for task in heads]
    assert [sum(isinstance(one, keras.layers.Dense) for one in each) for each in below] == depths
