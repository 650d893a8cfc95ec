"""How long work says where it stands."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias, TypeVar

Report: TypeAlias = Callable[[str, int, int], None]
"""Takes the step, how much of it is done, and the total, which is 0 where it is unknown."""

T = TypeVar("T")
_EVERY = 250


def quietly(step: str, done: int, total: int) -> None:
    """The report that nobody hears."""


def counting(items: Iterable[T], step: str, report: Report, total: int = 0) -> Iterator[T]:
    report(step, 0, total)
    for done, item in enumerate(items, 1):
        if done % _EVERY == 0:
            report(step, done, total)
        yield item
