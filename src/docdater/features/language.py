"""The main language of a collection, by its commonest words."""

import re
from collections import Counter
from collections.abc import Sequence

UNKNOWN = "und"
"""ISO 639's code for a language that is not determined."""

_COMMON = {
    "en": "the and of to that you have with which is not my for",
    "de": "und der die das ich nicht ist sie zu mit ein den von dass daß auf",
    "fr": "le les et je vous est pour pas une des dans du au qui ce",
    "it": "il di che non per della sono gli nel una più anche alla è ho",
    "es": "el los las y por para muy pero como más su lo ha está usted",
    "pt": "não os uma com do da em ao mais muito são seu foi",
    "nl": "het een ik van niet dat zijn op voor met ook maar aan wij",
    "la": "et ad cum quod sed ut est qui quae ab ex atque vixit dis manibus fecit annos",
    "el": "και καὶ καί του τοῦ το τὸ της τῆς των τῶν εν ἐν δὲ",
    "ru": "и не что в на я с как это он",
    "pl": "się nie że jest w z na tak od który",
    "sv": "och att jag är som för inte på av till",
    "da": "og at jeg er som ikke på af til har",
}
_TEXTS, _CHARACTERS = 500, 2000
_WORD = re.compile(r"[^\W\d_]+")


def main_language(texts: Sequence[str]) -> str:
    """Each text votes for one language, so that a few long ones in another do not decide."""
    votes = Counter[str]()
    for text in texts[:: len(texts) // _TEXTS + 1]:
        words = Counter(_WORD.findall(text[:_CHARACTERS].lower()))
        found = {code: sum(word in words for word in own.split()) for code, own in _COMMON.items()}
        # A word such as "et" belongs to several, and decides nothing by itself.
        first, second = sorted(found, key=found.__getitem__, reverse=True)[:2]
        votes.update([first] * (found[first] > found[second]))
    return votes.most_common(1)[0][0] if votes else UNKNOWN
