"""A footnote for each answer: what decided it, in an editor's manner and the edition's language."""

from docdater.dating.footnotes.argument import Footnote, write_footnote
from docdater.dating.footnotes.phrases import Citation, Phrases, footnote_language

__all__ = ["Citation", "Footnote", "Phrases", "footnote_language", "write_footnote"]
