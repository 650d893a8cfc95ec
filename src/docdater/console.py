"""What people see in the terminal: our messages, and no library's."""

import logging
import platform
import re
import sys
from types import TracebackType

from docdater.errors import NO_ROOM, DocdaterError

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NOT_ON_INTEL_MACS = {
    *("keras", "onnx", "onnxruntime", "sentence_transformers"),
    *("tensorflow", "torch", "transformers"),
}
_FULL_INSTALL = {
    *("huggingface_hub", "kedro", "nltk", "rattler", "spacy", "tokenizers"),
    *_NOT_ON_INTEL_MACS,
}


def printable(text: str, keep: str = "\n\t") -> str:
    """With control characters spelled out, since a terminal would obey them."""
    if text.isprintable():
        return text
    return _CONTROLS.sub(lambda one: one[0] if one[0] in keep else _spelled(ord(one[0])), text)


def _spelled(code: int) -> str:
    return f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}"


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        from docdater.progress import write_above_bars

        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        write_above_bars(prefix + printable(self.format(record)))


def show_messages(level: int = logging.INFO) -> None:
    logger = logging.getLogger("docdater")
    logger.handlers = [_Handler()]
    logger.setLevel(level)
    logger.propagate = False


def explain(error: BaseException | None) -> str | None:
    """The message for a failure that the user can mend, however deep it has been wrapped."""
    ours = system = None
    while error is not None:
        if isinstance(error, ModuleNotFoundError) and (message := _missing(error)):
            return message
        if isinstance(error, DocdaterError):
            ours = ours or str(error)
        if isinstance(error, OSError) and error.strerror:
            system = f"{error.filename}: {error.strerror}." if error.filename else f"{error}."
            if error.errno in NO_ROOM:
                system += " Free some space and run again; what was saved before is whole."
        error = error.__cause__
    message = ours or system
    return message and printable(message)


def _missing(error: ModuleNotFoundError) -> str | None:
    package = (error.name or "").partition(".")[0]
    if package not in _FULL_INSTALL:
        return None
    intel_mac = (platform.system(), platform.machine()) == ("Darwin", "x86_64")
    if intel_mac and package in _NOT_ON_INTEL_MACS:
        return (
            f"This needs {package}, which docdater cannot use on an Intel Mac. Do without "
            "embeddings and the model hierarchical: --params models=baseline+ngram_svm+dater."
        )
    return (
        f"This needs {package}, which comes with the full docdater and not with docdater-light. "
        "In a new environment, run `pip install .` in a clone; see docs/install.md."
    )


def shorten_errors() -> None:
    """Leave tracebacks to real defects."""
    usual = sys.excepthook

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if message := explain(error):
            print(f"Error: {message}", file=sys.stderr)
        else:
            usual(kind, error, trace)

    sys.excepthook = report
