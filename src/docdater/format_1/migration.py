"""Completing a model file of format 1 with the numbers that its release had as constants."""

from typing import Any

from docdater.format_1.dater import FormatOneDater

Values = dict[str, Any]

MODELS = {"dater": FormatOneDater}
"""The models whose arrays have changed since."""

_HEADER = {
    "reading": {"calendar": "gregorian", "fields": [], "columns": []},
    "posterior": {"unlikely": 0.005},
    "evidence": None,
}
_STATES = {
    "ngram_svm": {
        "analysers": {
            "words": {"analyzer": "word", "ngram_range": [1, 2]},
            "characters": {"analyzer": "char", "ngram_range": [3, 5]},
        }
    }
}


def completed(header: Values, features: Values, state: Values) -> tuple[Values, Values, Values]:
    splitter = features["splitter"] and features["splitter"] | {"longest": 2000}
    return (
        header | _HEADER,
        features | {"splitter": splitter, "format_1_masking": True},
        state | _STATES.get(header["model"], {}),
    )
