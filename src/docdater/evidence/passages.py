"""The passages that two texts share, around the rare words that both have."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from docdater.chronology import lexicon
from docdater.evidence.case import WORD

MOST_PASSAGES = 3
_SHORTEST, _MOST_FURTHER, _MOST_PLACES = 4, 3, 4
_SEARCHED = 100_000
_PIECES = re.compile(f"({WORD.pattern})")
_JOINT = re.compile(r"\s+|[-’']")


class Passage(NamedTuple):
    """Words that two documents share, as each writes them.

    Args:
        quotation: In the document that is being dated.
        start: Where it starts in that text.
        other: In the related document.
        other_start: Where it starts there.
        documents: How many documents of the collection have its rarest word.
    """

    quotation: str
    start: int
    other: str
    other_start: int
    documents: int


class _Words(NamedTuple):
    folded: list[str]
    starts: list[int]
    ends: list[int]

    def places(self, word: str) -> Iterator[int]:
        at = -1
        for _ in range(_MOST_PLACES):
            try:
                yield (at := self.folded.index(word, at + 1))
            except ValueError:
                return


def shared_passages(
    text: str, other: str, rare: Iterable[tuple[str, int]], barred: Collection[str]
) -> list[Passage]:
    """``rare`` has words that both hold, each with its number of documents, the rarest first."""
    passages, quoted = list[Passage](), set[str]()
    for word, count in rare:
        if len(word) < _SHORTEST or word in barred or word in quoted or is_common(word):
            continue
        ours, theirs = _words_of(text), _words_of(other)
        runs = (
            _run(text, other, here, there, barred)
            for here in ours.places(word)
            for there in theirs.places(word)
        )
        if run := max(runs, key=lambda run: run[2], default=None):
            here, there, length = run
            start, other_start = ours.starts[here], theirs.starts[there]
            written = (
                text[start : ours.ends[here + length - 1]],
                other[other_start : theirs.ends[there + length - 1]],
            )
            passages.append(Passage(written[0], start, written[1], other_start, count))
            quoted.update(ours.folded[here : here + length])
        if len(passages) == MOST_PASSAGES:
            break
    return passages


def is_common(word: str) -> bool:
    """Whether it is an everyday word or one of a date, however few documents happen to have it."""
    return word in _common_words()


def _run(
    text: str, other: str, here: int, there: int, barred: Collection[str]
) -> tuple[int, int, int]:
    """Where the longest common run around those two words starts in each, and its length."""
    ours, theirs = _words_of(text), _words_of(other)

    def goes_on(offset: int) -> bool:
        a, b = here + offset, there + offset
        if not (0 <= a < len(ours.folded) and 0 <= b < len(theirs.folded)):
            return False
        before = offset < 0
        joints = (
            text[ours.ends[a - 1 + before] : ours.starts[a + before]],
            other[theirs.ends[b - 1 + before] : theirs.starts[b + before]],
        )
        are_joined = all(map(_JOINT.fullmatch, joints)) and joints[0].strip() == joints[1].strip()
        return are_joined and ours.folded[a] == theirs.folded[b] and ours.folded[a] not in barred

    ends = []
    for step in (-1, 1):
        end = 0
        while abs(end) < _MOST_FURTHER and goes_on(end + step):
            end += step
        # No passage starts or ends with a word such as "the".
        while end and (len(word := ours.folded[here + end]) < _SHORTEST or is_common(word)):
            end -= step
        ends.append(end)
    return here + ends[0], there + ends[0], ends[1] - ends[0] + 1


@lru_cache(maxsize=64)
def _words_of(text: str) -> _Words:
    pieces = _PIECES.split(text[:_SEARCHED])
    edges = list(accumulate(map(len, pieces)))
    return _Words(" ".join(pieces[1::2]).casefold().split(" "), edges[:-1:2], edges[1::2])


@cache
def _common_words() -> frozenset[str]:
    listed = (
        "footnotes.common",
        "datelines.prose",
        "datelines.greetings",
        "datelines.farewells",
        "datelines.times",
    )
    words = [entry for key in listed for entry in lexicon.entries(key)]
    return frozenset(
        word.casefold()
        for word in (*words, *lexicon.numbered("months"), *lexicon.numbered("weekdays"))
    )
