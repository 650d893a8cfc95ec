"""A footnote for each answer: what decided it, in an editor's manner and the edition's language."""

from docdater.dating.footnotes.argument import Footnote as Footnote
from docdater.dating.footnotes.argument import write_footnote as write_footnote
from docdater.dating.footnotes.phrases import Citation as Citation
from docdater.dating.footnotes.phrases import Phrases as Phrases
from docdater.dating.footnotes.phrases import footnote_language as footnote_language
