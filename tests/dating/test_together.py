"""Letters that date each other."""

import csv
import io
import json
import random
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pytest
from made_up import write_table
from made_up_letters import exact, exchanges, moment_of, rows, undated

from docdater import api
from docdater.api import Fact
from docdater.dating import together
from docdater.errors import InputError, SettingsError

COLUMNS = ("sender", "recipient", "number")
TAUGHT, MORE = exchanges(150), exchanges(40, seed=1, prefix="N")
LETTERS, REPLIES = MORE[::2], MORE[1::2]
HEADLESS = undated([replace(one, text=one.text.partition("\n")[2]) for one in REPLIES])


def with_year_noted(letter):
    return replace(letter, extra=letter.extra | {"postmark": str(letter.date.earliest)})


@pytest.fixture(scope="module")
def dates():
    return api.date(TAUGHT, LETTERS, undated(REPLIES))


@pytest.fixture(scope="module")
def model():
    taught = [with_year_noted(one) if n % 5 == 0 else one for n, one in enumerate(TAUGHT)]
    return api.train(taught, language="en", use=COLUMNS[:2], clues=["postmark"]).model


def days_off(answers):
    pairs = zip(answers, REPLIES, strict=True)
    return np.median([abs(date(*one.best_date) - moment_of(true)).days for one, true in pairs])


def test_a_reply_is_put_beside_the_letter_that_it_answers(dates):
    alone = api.date(TAUGHT, LETTERS, HEADLESS, settings={"evidence": {"parallels": False}})
    assert days_off(api.predict(dates.model, HEADLESS, precision="day")) < 7
    assert days_off(alone) > 30
    assert not any(answer.related for answer in alone)


def test_that_letter_is_proposed_with_its_direction_and_the_shared_passage(dates):
    right = [
        (one, reply)
        for one, reply in zip(dates, REPLIES, strict=True)
        if one.related[0].id == reply.id[:-1]
    ]
    assert len(right) > 0.9 * len(REPLIES)
    for answer, reply in right:
        link, letter = answer.related[0], LETTERS[REPLIES.index(reply)]
        passage = link.passages[0]
        assert link.direction == "answers"
        assert passage.quotation.endswith(" vulgaris")
        assert reply.text[passage.start :].startswith(passage.quotation)
        assert letter.text[passage.other_start :].startswith(passage.other)
    assert max(len(answer.related) for answer in dates) <= 5


def test_an_undated_letter_passes_on_what_its_postmark_says(model):
    asked = undated([*map(with_year_noted, LETTERS), *REPLIES])
    alone, joint = (
        api.predict(model, asked, precision="day", together=on)[40:] for on in (False, True)
    )
    assert exact(joint, REPLIES) > exact(alone, REPLIES) + 0.25
    assert not any(answer.footnote or answer.related for answer in alone)


def test_no_evidence_comes_back_to_its_sender(model):
    """What a reply knows of the year is from the letter, so the letter may learn nothing of it."""
    letter, reply = undated([LETTERS[0], REPLIES[0]])

    def odds(year):
        noted = replace(letter, extra=letter.extra | {"postmark": str(year)})
        joint, alone = (api.predict(model, [noted, reply], together=on)[0] for on in (True, False))
        return np.log(joint.distribution / alone.distribution)

    gained = odds(1903) - odds(1908)
    assert np.ptp(gained) < 0.7


def test_the_order_of_the_input_changes_nothing(dates, model):
    documents = [*TAUGHT, *LETTERS, *undated(REPLIES)]
    random.Random(0).shuffle(documents)
    assert sorted(api.date(documents), key=lambda one: one.id) == sorted(
        dates, key=lambda one: one.id
    )
    forward, backward = (
        api.predict(model, undated(MORE)[::step], precision="day", together=True)
        for step in (1, -1)
    )
    assert forward == backward[::-1]


def test_a_link_that_is_refused_neither_speaks_nor_is_proposed(dates):
    facts = [Fact("id", reply.id, f"unrelated to {reply.id[:-1]}") for reply in REPLIES]
    asked = {"precision": "day", "together": True}
    linked, refused = (api.predict(dates.model, HEADLESS, **asked, facts=f) for f in ([], facts))
    assert not any(link.id == one.id[:-1] for one in refused for link in one.related)
    assert days_off(refused) > 2 * days_off(linked)


def test_a_stated_link_comes_first_and_is_marked(dates):
    facts = [Fact("id", REPLIES[0].id, "answers X7")]
    [answer] = api.predict(
        dates.model, undated(REPLIES[:1]), precision="day", together=True, facts=facts
    )
    assert answer.related[0][:2] == ("X7", "answers")
    assert [link.is_stated for link in answer.related][:2] in ([True, False], [True])


def test_a_saved_model_links_and_cites_as_before(model, tmp_path):
    model.save(tmp_path / "model")
    asked = undated([replace(TAUGHT[3], id="new", text=TAUGHT[3].text[:-9]), *MORE[:6]])
    before, after = (
        api.predict(one, asked, precision="day", together=True)
        for one in (model, api.load(tmp_path / "model"))
    )
    assert before == after
    assert "(no. " in after[0].footnote


def test_the_command_adds_its_columns_only_when_asked(docdater, model):
    model.save("model")
    write_table(Path("new.csv"), rows(undated(MORE[:4]), COLUMNS), ("id", "date", "text", *COLUMNS))
    predict = "predict", "model", "new.csv", "--precision=day"

    plain, joint = (
        list(csv.DictReader(io.StringIO(docdater(*predict, *more).stdout)))
        for more in ([], ["--together"])
    )
    data = json.loads(docdater(*predict, "--together", "--format=jsonl").stdout.splitlines()[1])

    assert list(joint[0]) == [*plain[0], "related", "footnote"]
    assert joint[1]["related"].split(";")[0] == "N0" == data["related"][0]["id"]
    assert data["related"][0]["passages"][0]["documents"] == 2
    assert all(one["words"] in data["footnote"] for one in data["citations"])


def test_too_many_documents_are_refused(model, monkeypatch):
    monkeypatch.setattr(together, "MOST_TOGETHER", 3)
    with pytest.raises(InputError, match="At most 3 documents can be dated together"):
        api.predict(model, undated(MORE[:4]), together=True)


def test_a_model_without_chances_cannot_date_together():
    baseline = api.train(TAUGHT, language="en", model="baseline").model
    with pytest.raises(SettingsError, match="cannot date documents together"):
        api.predict(baseline, "a text", together=True)


def test_a_handful_of_letters_is_linked_by_the_usual_odds():
    dates = api.date(LETTERS[:8], undated(REPLIES[:8]))
    assert [one.related[0].id for one in dates] == [one.id for one in LETTERS[:8]]
