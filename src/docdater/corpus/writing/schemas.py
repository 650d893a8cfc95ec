"""Keeping a copy within its schema: it has no error that its source lacked.

A validator says only that something is wrong, and sources are often invalid already. So what a
schema refuses is found by trial, an attribute at a time.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from docdater.corpus.problems import located
from docdater.errors import InputError

_PLACES = ("{*}correspAction", "{*}origDate", "{*}creation", "{*}did")
_VALIDATORS = {".rng": etree.RelaxNG, ".xsd": etree.XMLSchema}


class Markup(NamedTuple):
    """An attribute with its value, or a whole element."""

    tag: str
    name: str = ""
    value: str = ""


@dataclass
class Leave:
    """What a writer may use. It remembers what was asked for."""

    refuses: Callable[[Markup], bool] = lambda markup: False
    asked: dict[Markup, None] = field(default_factory=dict)

    def allows(self, markup: Markup) -> bool:
        self.asked[markup] = None
        return not self.refuses(markup)


class Schema:
    """RELAX NG in XML, or XML Schema. Rules in Schematron are not checked."""

    def __init__(self, path: Path) -> None:
        self._name = path.name
        self._refused: set[Markup] = set()
        with located(str(path)):
            if path.suffix.lower() not in _VALIDATORS:
                raise InputError("it is no .rng or .xsd file; convert it to RELAX NG in XML")
            try:
                tree = etree.fromstring(path.read_bytes(), _parser(), base_url=str(path))
                self._validator = _VALIDATORS[path.suffix.lower()](tree)
            except etree.LxmlError as error:
                cause = str(error)[:200]
                raise InputError(f"it cannot be read as a schema ({cause}); check it") from None

    def kept_by(self, write: Callable[[Leave], bytes], source: bytes) -> bytes:
        """The copy with as much markup as the schema allows. What one file showed holds for all."""
        known, leave = self._errors(source), Leave(self._refused.__contains__)
        if known and self._errors(source, probed=True) == known:
            # An older error hides any new one, so nothing can be shown to be allowed.
            return write(Leave(lambda markup: True))
        if not self._errors(copy := write(leave)) - known:
            return copy
        allowed: set[Markup] = set()
        if new := self._errors(copy := write(Leave(lambda markup: True))) - known:
            raise InputError(
                f"{self._name} leaves no place for the decision ({next(iter(new))}); "
                "widen the schema, or apply the decisions without it"
            )
        for markup in (one for one in leave.asked if one not in self._refused):
            allowed.add(markup)
            if self._errors(tried := write(Leave(lambda one: one not in allowed))) - known:
                allowed.remove(markup)
            else:
                copy = tried
        self._refused |= leave.asked.keys() - allowed
        return copy

    def _errors(self, data: bytes, probed: bool = False) -> Counter[str]:
        """``probed`` adds an error of its own, where a decision would go."""
        try:
            root = etree.fromstring(data.lstrip(), _parser())
            if probed:
                place = next(root.iter(*_PLACES), next(root.iter("{*}teiHeader"), root))
                etree.SubElement(place, etree.QName(etree.QName(place).namespace, "note"), probe="")
            self._validator.validate(root)
        except etree.LxmlError as error:
            raise InputError(f"it cannot be checked ({str(error)[:200]}); mend that") from None
        return Counter(error.message for error in self._validator.error_log)


def _parser() -> etree.XMLParser:
    return etree.XMLParser(resolve_entities="internal", no_network=True, collect_ids=False)
