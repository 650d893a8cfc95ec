"""An invented correspondence, dated to the day, in which every source of evidence holds."""

import random
from dataclasses import replace
from datetime import date, timedelta

from made_up import COMMON, WORDS, text_of

from docdater.api import Day, Document, Interval

WRITER = "Owner"
FIRST, DAYS = date(1901, 1, 1), 10 * 365
HOUSES = ["Rose Cottage, Leeds", "4 Mill Lane, York", "Hill House, Bath"]


def day_of(moment):
    return Day(moment.year, moment.month, moment.day)


def on(moment):
    return Interval.of_days(day_of(moment), day_of(moment))


def moment_of(document):
    return date(*document.date.not_before)


def topic(moment):
    """A word that is in use for six weeks."""
    number = (moment - FIRST).days // 42
    return f"{WORDS[number % 12 * 12]}{WORDS[number // 12]}ium".capitalize()


def body(moment, chance):
    """Its common words tell the date only to within a few years."""
    year = min(max(moment.year + round(chance.gauss(0, 2)), 1901), 1930)
    news = f" We saw {topic(moment)} there." * (chance.random() < 0.5)
    return text_of(year, chance, 2) + news


def letters(count, seed=0, prefix="L", with_year=True):
    chance, made = random.Random(seed), []
    for number in range(count):
        elapsed = chance.randrange(DAYS)
        moment = FIRST + timedelta(elapsed)
        friend = f"Friend {WORDS[elapsed // 300 + chance.randrange(2)]}"
        sender, recipient = chance.sample([WRITER, friend], 2)
        dateline = f"{moment:%A} {moment.day} {moment:%B}" + f" {moment.year}" * with_year
        posted = moment + timedelta(chance.choice([0, 1, 1, 2]))
        extra = {
            "sender": sender,
            "recipient": recipient,
            "shelfmark": f"MS {elapsed * 3 + chance.randrange(3) + 5000}",
            "ink": chance.choice(["black", "blue", "brown"]),
            "postmark": f"{posted.day}. {posted.month}. {posted:%y}" * (chance.random() < 0.5),
        }
        text = f"{HOUSES[elapsed * 3 // DAYS]}\n{dateline}\nDear friend,\n{body(moment, chance)}"
        made.append(Document(f"{prefix}{number}", text, on(moment), extra=extra))
    return made


def undated(documents):
    return [replace(document, date=Interval()) for document in documents]


def bare(documents):
    """Without their headings and their columns."""
    return [replace(one, text=one.text.split("friend,\n")[1], extra={}) for one in documents]


def exact(answers, documents):
    pairs = zip(answers, documents, strict=True)
    return sum(one.best_date.year == true.date.earliest for one, true in pairs) / len(documents)


def rows(documents, columns):
    """For ``made_up.write_table``, under the header ``id,date,text`` and then ``columns``."""
    return [
        (one.id, one.date.not_before or "", one.text, *(one.extra[name] for name in columns))
        for one in documents
    ]


def exchanges(count, seed=0, prefix="X"):
    """Letters, each followed by its answer a few days later. The two alone share a plant's name.

    The id of an answer is its letter's with an ``a``. No dateline has a weekday or a year.
    """
    chance, made = random.Random(seed), []
    for number in range(count):
        moment = FIRST + timedelta(chance.randrange(DAYS - 10))
        plant = "".join(chance.choice("bdgklmnprt") + chance.choice("aeiou") for _ in range(4))
        people = chance.sample(["Owner, Olive", f"{chance.choice(WORDS[:3]).title()}, Ann"], 2)
        for ending in ("", "a"):
            news = f"As to {plant.title()} vulgaris, I agree."
            text = f"{moment.day} {moment:%B}\nDear friend,\n{body(moment, chance)} {news}"
            text += f"\n{' '.join(chance.choices(COMMON, k=12))}"
            extra = dict(zip(("sender", "recipient"), people, strict=True))
            extra["number"] = str(2 * number + len(ending) + 1)
            made.append(Document(f"{prefix}{number}{ending}", text, on(moment), extra=extra))
            moment, people = moment + timedelta(chance.randint(1, 5)), people[::-1]
    return made
