"""Lines as they stood on the page, joined into running text."""

import re
from collections.abc import Iterable

HYPHENS = "-‐¬⸗=\u00ad"
# "Ein- und Ausgang": the hyphen stands for a shared ending, and the word ends at it.
_SUSPENDED = r"(?:und|oder|bzw|and|or)\b"
_LINE_END = re.compile(rf"(?<=[^\W\d_])([{HYPHENS}])[ \t]*\n\s*(?!{_SUSPENDED})(?=([^\W\d_]))")


def join_hyphenated(text: str) -> str:
    """Mend the words that a line's end divides. Before a capital, the hyphen is the word's own."""
    return _LINE_END.sub(_joint, text)


def join_blocks(blocks: Iterable[Iterable[str]]) -> str:
    """One line for each block. A word may be divided between blocks, as at a column's foot."""
    text = "\n".join("\n".join(lines) + "\0" for lines in blocks)
    text = join_hyphenated(re.sub(rf"(?<=\w[{HYPHENS}])\0", "", text))
    return "\n".join(filter(None, (" ".join(block.split()) for block in text.split("\0"))))


def join_pages(pages: Iterable[str]) -> str:
    """Mend only a word that runs over a page's end, since each page has been read already."""
    text = ""
    for page in filter(None, map(str.strip, pages)):
        text = text[:-2] + join_hyphenated(f"{text[-2:]}\n{page[:8]}") + page[8:] if text else page
    return text


def _joint(match: re.Match[str]) -> str:
    is_compound = match[2].isupper() and match.string[match.start() - 1].islower()
    return "-" if is_compound and match[1] in "-‐⸗=" else ""
