"""Halves, thirds and quarters of a stretch of time."""

import re

from docdater.chronology.written import vocabulary as words
from docdater.errors import DateError


def ordinal(text: str) -> int:
    digits = re.search(r"\d+", text)
    if digits:
        return int(digits[0])
    word = text.strip(" .°-")
    return next(
        words.ORDINALS[one] for one in (word, word[:-1], word[:-3]) if one in words.ORDINALS
    )


def part_of(first: int, last: int, part: str | None) -> tuple[int, int]:
    """The named part of a run of years, months or days, rounded outwards."""
    if part is None:
        return first, last
    part = re.sub(f" {words.YEARS}$", "", part).rstrip("'")
    counted = re.fullmatch(rf"(.+?) ?({words.any_of(words.FRACTIONS)})", part)
    if counted and part not in words.THIRDS:
        pieces = words.FRACTIONS[counted[2]]
        piece = pieces if re.fullmatch(words.LAST, counted[1]) else ordinal(counted[1])
    else:
        piece, pieces = words.THIRDS[part], 3
    if piece > pieces:
        raise DateError(f"names part {piece} of {pieces}; write the years, such as 1851-1900")
    length = last - first + 1
    return first + (piece - 1) * length // pieces, first + (piece * length - 1) // pieces
