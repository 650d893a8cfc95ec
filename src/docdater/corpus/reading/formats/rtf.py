"""Rich Text Format, without headers, footnotes or comments."""

import re

from striprtf.striprtf import rtf_to_text

from docdater.corpus.reading.decoding import decode
from docdater.corpus.reading.formats import Content, damaged_as_error
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import InputError

_UNSEEN = r"(?<!\\)\\(?:v|deleted)1?(?![a-z0-9])"
# The declarations that striprtf does not know.
_CODECS = {"mac": "mac_roman", "ansicpg10000": "mac_roman", "pc": "cp437", "pca": "cp850"}
_CHARACTER_SET = re.compile(rf"\\({'|'.join(_CODECS)})\b")
_NOTICE = "its hidden or deleted text was read too; save it as DOCX to leave that out"


def read(data: bytes, options: ReadOptions) -> list[Content]:
    if not data.lstrip(b"\xef\xbb\xbf \r\n").startswith(rb"{\rtf"):
        raise InputError("it is not RTF; give it the extension of its format, or save it as RTF")
    source, notices = decode(data, options.encoding)
    declared = _CHARACTER_SET.search(source[:100])
    codec = _CODECS[declared[1]] if declared else options.encoding or "cp1252"
    # Table cells come parted by bars, and the halves of a surrogate pair one by one.
    source = re.sub(r"(?<!\\)\\cell(?![a-z])", r"\\par", source.replace(r"\ansicpg10000", ""))
    with damaged_as_error("RTF"):
        text = rtf_to_text(source, codec)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return [Content(text, notices=notices + (_NOTICE,) * bool(re.search(_UNSEEN, source)))]
