"""Dates as writers put them: a document's own dateline, a postmark, a recipient's note.

``words`` looks a word up in the lexicon. ``tokens`` cuts a line into words, and
``grammar`` finds the runs that spell a date. ``layout`` decides which is the document's own.
"""

from docdater.chronology.datelines.clues import read_clue
from docdater.chronology.datelines.layout import find_dateline, find_receipts
from docdater.chronology.datelines.masking import holds_own_date, mask_dateline, mask_dates
from docdater.chronology.datelines.partial_date import PartialDate

__all__ = [
    "PartialDate",
    "find_dateline",
    "find_receipts",
    "holds_own_date",
    "mask_dateline",
    "mask_dates",
    "read_clue",
]
