"""Columns, shelfmarks, addresses and parallels."""

from dataclasses import replace

import numpy as np
import pytest
from made_up_letters import bare, exact, undated

from docdater import api
from docdater.errors import SettingsError


def with_columns(documents, *columns):
    return [
        replace(text, extra={name: one.extra[name] for name in columns})
        for text, one in zip(bare(documents), documents, strict=True)
    ]


@pytest.fixture(scope="module")
def by_wording(collection, fresh):
    model = api.train(bare(collection), language="en").model
    return exact(api.predict(model, undated(bare(fresh)), precision="day"), fresh)


@pytest.mark.parametrize(
    ("columns", "source"),
    [(("sender", "recipient"), "sender and recipient"), (("shelfmark",), "order of shelfmark")],
)
def test_a_column_adds_to_the_wording(collection, fresh, by_wording, columns, source):
    training = api.train(
        with_columns(collection, *columns, "ink"), language="en", use=[*columns, "ink"]
    )
    answers = api.predict(training.model, undated(with_columns(fresh, *columns)), precision="day")
    kept = {worth.source: worth.kept for worth in training.worths}

    assert exact(answers, fresh) > by_wording + 0.1
    assert kept[source]
    assert not kept["ink"]
    assert source in {remark.source for remark in answers[0].remarks}


def test_a_correspondent_counts_in_either_direction_and_any_spelling(ask, fresh):
    text = bare(fresh)[0].text
    usual = ask(text, sender="Friend babe", recipient="Owner").distribution
    np.testing.assert_array_equal(
        usual, ask(text, SENDER=" friend  BABE.", Recipient="owner").distribution
    )
    assert ask(text, sender="Friend bade", recipient="Owner").year <= 1903
    assert ask(text, sender="Owner", recipient="Friend bade").year <= 1903


def test_an_unseen_or_empty_value_says_nothing(ask, fresh):
    text = bare(fresh)[0].text
    silent = ask(text).distribution
    np.testing.assert_array_equal(silent, ask(text, sender="", recipient=" ").distribution)
    np.testing.assert_array_equal(silent, ask(text, sender="A stranger").distribution)


def test_a_missing_column_is_mentioned(model, fresh, caplog):
    api.predict(model, bare(fresh)[:2])
    assert "'sender', 'recipient'" in caplog.text


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (lambda one: str(one.date.earliest), "repeats the date"),
        (lambda one: f"{one.date.not_before}".replace("-", ""), "repeats the date"),
        (lambda one: "", "no dated document has a value"),
    ],
)
def test_a_column_that_cannot_be_evidence_is_refused(collection, cell, message):
    documents = [replace(one, extra={"box": cell(one)}) for one in collection]
    with pytest.raises(SettingsError, match=message):
        api.train(documents, language="en", use=["box"])


def test_a_training_document_is_no_evidence_for_itself(collection):
    labelled = [replace(one, extra={"pen": one.id}) for one in bare(collection[:150])]
    training = api.train(labelled, language="en", use=["pen"])
    assert not any(worth.kept for worth in training.worths if "pen" in worth.source)


def test_a_saved_model_remembers_its_sources(model, fresh, tmp_path):
    model.save(tmp_path / "model")
    before, after = (
        api.predict(own, undated(fresh[:20]), precision="day")
        for own in (model, api.load(tmp_path / "model"))
    )
    assert before == after
