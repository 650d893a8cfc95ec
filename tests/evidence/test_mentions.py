"""Days that the running text mentions."""

from dataclasses import replace
from datetime import timedelta

import pytest
from made_up_letters import bare, exchanges, moment_of, on, undated

from docdater import api
from docdater.chronology.datelines.mentions import Cue, find_mentions


@pytest.mark.parametrize(
    ("text", "cue", "month", "day", "weekday"),
    [
        ("I thank you for your letter of the 12th, which came late.", Cue.LETTER, None, 12, None),
        ("Your note of 3 March reached me here.", Cue.LETTER, 3, 3, None),
        ("I am writing today, 17 January, from bed.", Cue.TODAY, 1, 17, None),
        ("We shall come on Thursday the 12th if it suits.", Cue.WEEKDAY, None, 12, 3),
        ("Ich danke für Ihren Brief vom 12. und für die Bücher.", Cue.LETTER, None, 12, None),
        ("Wir reisen am Freitag, den 19. Juni ab.", Cue.WEEKDAY, 6, 19, 4),
        ("J’ai reçu votre lettre du 12 mars avec plaisir.", Cue.LETTER, 3, 12, None),
        ("Rispondo alla tua lettera del 4 agosto con ritardo.", Cue.LETTER, 8, 4, None),
    ],
)
def test_a_mention_is_found_with_its_cue(text, cue, month, day, weekday):
    [mention] = find_mentions(text)
    assert (mention.cue, mention.date.month_days, mention.date.weekday) == (
        cue,
        ((month, day),),
        weekday,
    )
    assert mention.quotation in text


@pytest.mark.parametrize(
    "text",
    [
        "See the 3rd edition, page 12.",
        "I sowed 12 seeds, of which 3/4 came up.",
        "It was printed on 4 May 1790 in London.",
        "The editor adds [12 March] to this.",
    ],
)
def test_other_numbers_are_no_mentions(text):
    assert find_mentions(text) == []


def test_a_mention_places_an_undated_text_in_its_year(ask, fresh):
    text = bare(fresh)[0].text.partition(" We saw")[0]
    answer = ask(f"{text} I have your letter of 12 March.")
    assert (3, 12) <= answer.best_date[1:] <= (4, 15)
    assert "It mentions “letter of 12 March”." in answer.reason


def test_the_delay_is_learnt_and_the_mention_proposes_its_letter():
    made = exchanges(120)
    for at in range(1, len(made), 2):
        sent = moment_of(made[at - 1])
        late = sent + timedelta(25)
        body = made[at].text.partition("\n")[2].partition(" As to")[0]
        text = f"{body} I have your letter of {sent.day} {sent:%B}."
        made[at] = replace(made[at], text=text, date=on(late))
    asked = made[201::2]

    dates = api.date(made[:200], made[200::2], undated(asked))

    assert (
        sum((one.id[:-1], "answers") in [link[:2] for link in one.related] for one in dates) >= 16
    )
    errors = [
        abs(one.best_date.number("gregorian") - true.date.not_before.number("gregorian"))
        for one, true in zip(dates, asked, strict=True)
    ]
    assert sorted(errors)[len(errors) // 2] < 10
