"""Byte-order marks, which a copy keeps."""


def marked_codec(data: bytes) -> str | None:
    """The codec that keeps a file's byte-order mark as a character, so that a copy has it too."""
    codecs = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
    return next((codec for codec in codecs if data.startswith("\ufeff".encode(codec))), None)
