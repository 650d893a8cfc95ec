"""A small invented collection, 1901-1930, whose vocabulary drifts with the years."""

import csv
import random
from itertools import product

import numpy as np

from docdater.chronology.interval import Interval
from docdater.chronology.timeline import Timeline
from docdater.corpus.collection import Document
from docdater.models.base import Examples, Inputs

TIMELINE = Timeline(1901, 1930, (1901, 1911, 1921))
SYLLABLES = ["ba", "de", "fi", "go", "ku", "la", "me", "ni", "po", "ru", "sa", "te"]
WORDS = ["".join(parts) for parts in product(SYLLABLES, repeat=2)]
COMMON = ["the", "of", "and", "to", "we", "in", "is", "for", "with", "that"]
TOWNS = [f"{word.capitalize()}ton" for word in WORDS[:15]]

SMALL_NETWORK = {
    "attention_heads": 4,
    "feed_forward": 16,
    "width": 48,
    "learning_rate": 0.01,
    "max_epochs": 8,
}


def text_of(year, chance, sentences=5):
    def word():
        if chance.random() < 0.4:
            return chance.choice(COMMON)
        return WORDS[int(np.clip(chance.gauss(12 + 4 * (year - 1901), 5), 0, len(WORDS) - 1))]

    town = TOWNS[(year - 1901) // 2]
    return " ".join(
        f"The {' '.join(word() for _ in range(7))} in {town} today." for _ in range(sentences)
    )


def documents(count, seed=0, prefix="d"):
    chance = random.Random(seed)
    years = [1901 + n % 30 for n in range(count)]
    return [
        Document(f"{prefix}{n}", text_of(year, chance, chance.randint(2, 9)), Interval(year, year))
        for n, year in enumerate(years)
    ]


def examples(count, seed=0):
    made = documents(count, seed)
    labels = np.array([[one.date.earliest, one.date.latest] for one in made])
    return Examples(Inputs([one.text for one in made]), labels)


def write_table(path, rows, header=("id", "date", "text")):
    cells = [
        (row.id, str(row.date), row.text) if isinstance(row, Document) else row for row in rows
    ]
    with path.open("w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows([header, *cells])
    return path
