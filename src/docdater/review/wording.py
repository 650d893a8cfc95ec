"""Messages as the app gives them: without paths of the machine, commands or their options."""

import os
import re

from docdater.review.project import Project

CONTROLS = {
    "id-column": "Ids",
    "date-column": "Dates",
    "text-column": "Texts, or names of files",
    "start-column": "First dates",
    "end-column": "Last dates",
    "group-column": "Groups to test together",
    "calendar": "Calendar",
    "date-order": "04/03/1923 is",
    "date-tail": "1901-12 is",
    "date-margin": "Years that “ca.” adds on each side",
    "short-years": "Read 79 as the year 79",
    "ignore-inferred": "Take a year that an editor inferred, such as [1859], as no date",
    "encoding": "Encoding, if not Unicode",
    "tei-date": "The TEI element that gives the date",
    "tei-split": "TEI parts that are each a document",
    "tei-keep": "TEI parts to read",
    "tei-exclude": "TEI parts to drop",
    "field": "More fields of TEI",
    "use": "Evidence",
    "clue": "Holds a date",
    "years": "Possible years",
    "relabel": "Reword the dates",
}
"""By a command's option, the label of the control that stands for it."""

_PHRASES = {
    r"(?:as )?--labels\b": "as an inventory",
    r",? or pass --skip-invalid[^.]*": "",
    r"--ignore-inferred hid": "Inferred years are taken as no date, which hid",
    r"--date-order dmy or --date-order mdy": "--date-order",
    r"--date-tail month or --date-tail year": "--date-tail",
    r",? as xmllint --\w+ does": " in an XML editor",
    r"`*docdater inspect`*": "the list of documents",
    r" ?Use `docdater date`, which needs none, or date": " Date",
    r"\b([Gg])ive (--[a-z]+-column) one of": r"\1ive \2 as one of",
}
_OPTION = re.compile(rf"(?<![\w-])--({'|'.join(CONTROLS)})(?: XPATH|'s XPath)?(?![\w-])")


def shortened(message: str, project: Project) -> str:
    """With paths as the user knows them: from the top of what they added."""
    sources = str(project.sources)
    return message.replace(sources + os.sep, "").replace(sources, "Your files")


def in_app_words(message: str, project: Project) -> str:
    for pattern, words in _PHRASES.items():
        message = re.sub(pattern, words, message)

    def control(option: re.Match[str]) -> str:
        opens = message[: option.start()].rstrip()[-1:] in ("", ".")
        return f"{'The' if opens else 'the'} choice “{CONTROLS[option[1]]}”"

    return shortened(_OPTION.sub(control, message), project)
