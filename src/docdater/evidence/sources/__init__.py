"""The kinds of source. A new one needs its file and one line here.

Each is judged by what it adds to those above it. A saved model names its sources by these keys.
"""

from docdater.evidence.source import Source
from docdater.evidence.sources.address import AddressSource
from docdater.evidence.sources.catalogue import CatalogueSource, FactSource
from docdater.evidence.sources.clue import ClueSource, ReceiptSource
from docdater.evidence.sources.column import ColumnSource
from docdater.evidence.sources.dateline import DatelineSource
from docdater.evidence.sources.mention import MentionSource
from docdater.evidence.sources.parallels import ParallelSource
from docdater.evidence.sources.shelfmark import ShelfmarkSource
from docdater.evidence.sources.wording import WordingSource
from docdater.evidence.sources.yearless import YearlessSource

SOURCES: dict[str, type[Source]] = {
    "wording": WordingSource,
    "dateline": DatelineSource,
    "clue": ClueSource,
    "receipt": ReceiptSource,
    "mention": MentionSource,
    "yearless": YearlessSource,
    "column": ColumnSource,
    "shelfmark": ShelfmarkSource,
    "address": AddressSource,
    "parallels": ParallelSource,
    "catalogue": CatalogueSource,
    "fact": FactSource,
}
