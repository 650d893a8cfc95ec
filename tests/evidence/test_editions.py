"""The command line, on a table and on editions as they are published."""

import csv
import io
import json
import re
from dataclasses import replace
from pathlib import Path

from made_up import write_table
from made_up_letters import rows, undated

from docdater import api

COLUMNS = ("sender", "recipient", "postmark")
HEADER = ("id", "date", "text", *COLUMNS)


def test_columns_clues_and_facts_reach_the_command_line(docdater, collection, fresh):
    write_table(Path("dated.csv"), rows(collection[:200], COLUMNS), HEADER)
    write_table(Path("new.csv"), rows(undated(fresh[:3]), COLUMNS), HEADER)
    Path("facts.csv").write_text("Field;Value;Date;Source\nid;U0;1910;Diary\n")
    train = "train", "dated.csv", "--language=en", "--out=model"

    printed = docdater(*train, "--use=sender", "--use=recipient", "--clue=postmark").stdout
    predict = "predict", "model", "new.csv", "--precision=day", "--facts=facts.csv"
    answers = list(map(json.loads, docdater(*predict, "--format=jsonl").stdout.splitlines()))

    assert re.search(r"\| postmark +\| \+\d", printed)
    assert [one["best_date"] for one in answers[1:]] == [str(d.date.not_before) for d in fresh[1:3]]
    assert answers[0]["year"] == 1910
    assert {one["source"] for one in answers[0]["evidence"]} >= {"dateline", "wording", "fact"}
    assert answers[0]["model"] == api.load("model").fingerprint
    assert "it is the date column" in docdater(*train, "--use=DATE", fails=True).stderr


def test_darwins_edition_is_dated_without_its_editors_conjectures(docdater, corpora):
    edition = corpora / "tei/darwin.zip", "--ignore-inferred"
    use = "--use=sender", "--use=recipient"

    assert "on 4" in docdater("train", *edition, *use, "--language=en", "--out=model").stdout
    printed = docdater("predict", "model", *edition, "--precision=day").stdout

    answers = list(csv.DictReader(io.StringIO(printed)))
    assert len(answers) == 600
    assert 140 <= sum("held-out" not in one["warning"] for one in answers) <= 160


def test_nine_in_ten_of_schnitzlers_letters_get_the_year_of_their_postmark_or_note(corpora):
    from docdater.chronology.datelines import read_clue

    options = api.ReadOptions(fields=("note=//incident[@type='receiver']",))
    letters, right = api.read(corpora / "tei/schnitzler.zip", options=options), []
    for fold in range(5):
        others = [one for row, one in enumerate(letters) if row % 5 != fold]
        model = api.train(others, language="de", clues=["postmark", "note"]).model
        for letter in letters[fold::5]:
            cells = f"{letter.extra.get('postmark', '')};{letter.extra.get('note', '')}".split(";")
            if any(clue and clue.year_digits for clue in map(read_clue, cells)):
                [answer] = api.predict(model, [replace(letter, date=api.Interval())])
                right.append(letter.date.earliest <= answer.year <= letter.date.latest)
    print(f"{sum(right)} of {len(right)}")
    assert sum(right) >= 0.9 * len(right) > 80
