"""Square brackets, which mark what an editor supplied."""

import re


def year_is_bracketed(text: str) -> bool:
    """A year's last digit decides: the writer of ``[18]87`` did give the year."""
    if "[" not in text:
        return False
    bare, inside, depth = "", [], 0
    for character in text:
        if character in "[]":
            depth = max(depth + (1 if character == "[" else -1), 0)
        else:
            bare += character
            inside.append(depth > 0)
    # A shorter year is the last number, and a century in words has none.
    years = [*re.finditer(r"\d{4}", bare)] or [*re.finditer(r"\d+", bare)][-1:]
    return any(inside[year.end() - 1] for year in years) if years else True
