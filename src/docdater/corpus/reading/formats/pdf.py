"""The text layer of a PDF."""

import io
import logging
import re
import unicodedata

from pypdf import PdfReader

from docdater.corpus.reading.formats import Content, damaged_as_error
from docdater.corpus.reading.formats.lines import join_hyphenated
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError

# pypdf logs each flaw that it repairs, without naming the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read(data: bytes, options: ReadOptions) -> list[Content]:
    with damaged_as_error("PDF"):
        pages = [page.extract_text().strip() for page in PdfReader(io.BytesIO(data)).pages]
    if not any(pages):
        raise InputError("it has no text layer and needs OCR, for example with OCRmyPDF")
    blank = pages.count("")
    notices = (f"no text on {blank} of {len(pages)} pages; scanned pages need OCR",) * bool(blank)
    text = "\n".join(filter(None, pages))
    # Typesetting turns "fi" into one character, and a broken font may give half of a pair.
    text = re.sub("[ﬀ-ﬆ]", lambda pair: unicodedata.normalize("NFKC", pair[0]), text)
    return [Content(join_hyphenated(re.sub("[\ud800-\udfff]", "\ufffd", text)), notices=notices)]
