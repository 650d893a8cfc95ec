"""A stretch of text as words and numbers, and as a shape that patterns can match.

The shape has two characters for each token: its ``Kind``, and the mark that follows it. So
``Nov. 17th 80`` is ``M.o y$``. The marks are a space, ``.``, ``,``, ``/``, ``-``, ``!`` for
whatever no date can cross, and ``$`` at the end.
"""

import re
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from docdater.chronology import lexicon
from docdater.chronology.datelines.senses import in_their_senses
from docdater.chronology.datelines.words import (
    Kind,
    Token,
    date_phrase_endings,
    entries,
    look_up,
    phrase_openings,
)

# Every repeat is bounded, so that the time grows only with the length of the text.
_ANGLE = "[<>\u2329\u232a\u3008\u3009\u27e8\u27e9]"
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_BRE = "|".join(lexicon.entries("counted_month_endings"))
_ENDINGS = "|".join(lexicon.entries("ordinal_endings"))
_ENDING = (
    rf"(?:(?:\.?\^\{{?|{_ANGLE})?(?:{_ENDINGS}|{_BRE}|ème)\}}?|\.?[ºᵃ-ᵛʰ-ʸⁿ]{{1,4}}|°"
    rf"|[. ](?:th|nd|rd|ten|st(?!\.? ?[vn])|{_BRE})|\.d)(?![^\W\d_])"
)
_TOKEN = re.compile(
    r"(?=[\w'’‘?×•])(?:"
    r"(?P<time>\d{1,2}(?:[.:]\d\d)?[o°]?\.? ?(?:a\. ?m|p\.? ?m|o['’]? ?clock|uhr|heures?|hrs)\b"
    r"|\d\d? ?h ?\d\d\b|\d{4} ?(?:hrs|hours)\b|ore \d\d?(?:[.:]\d\d)?\b"
    r"|(?:1/[24]|3/4) (?:past \d\d?|\d\d? uhr|\d)\b(?![./]\d)"
    r"|\d\d?[.:]\d\d ?am\b(?! ?\d)"
    r"|\d\d?[o°]\.? ?\d\d?[′’'])"
    r"|(?P<illegible>\d{0,3}[?_×•]{2,4}|(?:\d|1\d\d)[?×•]|(?:\d|1\d\d?)_|[?_×•]\d|(?<!\w)[?×•]|_)"
    # A typist or a scanner puts a letter for the figure one.
    r"|(?-i:[1-3]I|I\d(?:\d\d)?|l\d{3}|1[5-9](?:I\d|\dI))\b"
    rf"|['’‘]\d\d(?!\d)|\d(?:{_ANGLE}?\d){{0,11}}(?:{_ENDING})?"
    r"|m\.? ?d\.? ?(?:c{1,4}\.? ?)?[lx]{1,5}\.?[ivxj]{0,5}\b|m\.d\.?c{0,4}\.?[ivj]{0,5}\b"
    rf"|[ivx]{{1,4}}[.^ ](?:{_BRE})\b|[ivx]{{1,4}} ten\b|[a-z]{{3,5}}[.'’](?-i:[yrt]|ry|br)\b"
    rf"|[^\W\d_]{{1,40}}(?:(?:{_ANGLE}|\^|[\u0300-\u036f]){_LETTER}{{1,20}}){{0,3}})",
    re.I,
)
_SUPPLIED = re.compile(r"\[[^\[\]\n]{0,120}\]")
_LONGEST_PHRASE = 4


class Line(NamedTuple):
    tokens: list[Token]
    shape: str


@lru_cache(maxsize=4096)
def _mark(gap: str) -> str:
    if gap.count("\n") > 1 or any(mark in gap for mark in '!;%½£$=»«“”"'):
        return "!"
    for mark, written in (("/", "/⁄|"), ("-", "-–—―‒"), (",", ",()"), (".", ".:·?")):
        if any(character in gap for character in written):
            return mark
    return " "


def _token(match: re.Match[str]) -> Token:
    if match.lastgroup:
        return Token(*match.span(), "", Kind.TIME if match["time"] else Kind.ILLEGIBLE)
    word, (kind, value) = look_up(match[0])
    return Token(match.start(), match.end(), word, kind, value)


def _phrase(tokens: list[Token], first: int) -> tuple[Token, int]:
    """The longest phrase that starts at ``first``, as one token, and the index after it."""
    found, words = (tokens[first], first + 1), tokens[first].word
    for last in range(first + 1, min(first + _LONGEST_PHRASE, len(tokens))):
        words += " " + tokens[last].word
        if meaning := entries().get(words):
            found = Token(tokens[first].start, tokens[last].end, words, *meaning), last + 1
        if words not in phrase_openings():
            break
    return found


def _with_phrases(tokens: list[Token]) -> list[Token]:
    openings, joined, after = phrase_openings(), [], 0
    for index, token in enumerate(tokens):
        if index >= after:
            if token.word in openings:
                token, after = _phrase(tokens, index)
            joined.append(token)
    return joined


def line_of(text: str, tokens: list[Token]) -> Line:
    marks = [_mark(text[one.end : after.start]) for one, after in pairwise(tokens)]
    shape = "".join([token.kind + mark for token, mark in zip(tokens, [*marks, "$"], strict=False)])
    return Line(tokens, shape)


def read_line(text: str, start: int, end: int) -> Line:
    tokens = [_token(match) for match in _TOKEN.finditer(text, start, end)]
    return line_of(text, in_their_senses(text, _with_phrases(tokens)))


@lru_cache(maxsize=1 << 16)
def _word_shape(word: str) -> str:
    letters = word.rstrip(".,;:!—")
    if letters.isalpha():
        last, (kind, _) = look_up(letters)
        shape, gap = str(kind), word[len(letters) :]
    else:
        tokens, shape = read_line(word, 0, len(word))
        if not tokens:
            return ""
        last, shape, gap = tokens[-1].word, shape[:-1], word[tokens[-1].end :]
    if last in date_phrase_endings() and shape[-1] not in "WFG":
        shape = shape[:-1] + Kind.FEAST
    return shape + _mark(gap)


def opening_shape(text: str) -> str:
    """The rough shape up to the first word that belongs to a sentence."""
    return "".join(takewhile(lambda shape: "z" not in shape, map(_word_shape, text.split()))) + "z$"


def rough_shape(text: str) -> str:
    """The shape word by word, which is quick because words recur, but misses what spans them."""
    return "".join(map(_word_shape, text.split()))[:-1] + "$"


def _blank_supplied(match: re.Match[str]) -> str:
    text, (start, end) = match.string, match.span()
    # What is left of "18[59]" must not be read as a number.
    completes = text[start - 1 : start].isdigit() and match[0][1].isdigit()
    return ("_" if completes else " ").ljust(end - start)


def without_supplied(text: str) -> str:
    """``text`` with spaces for whatever an editor put in square brackets."""
    return _SUPPLIED.sub(_blank_supplied, text) if "[" in text else text
