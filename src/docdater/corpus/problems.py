"""Gathering what is wrong with the input, so that it is reported once and briefly."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from docdater.errors import InputError

MAX_LISTED = 100
_TEI = re.compile(r"<\w")


class Problems:
    """Bad rows and files. They are raised together, or each is reported as it is left out."""

    def __init__(self, skip: bool, notify: Callable[[str], None]) -> None:
        self.skip = skip
        self.notify = notify
        self.count = 0
        self.listed: list[str] = []

    def add(self, problem: str) -> None:
        self.count += 1
        if self.skip:
            self.notify(f"Left out {problem}")
        elif self.count <= MAX_LISTED:
            self.listed.append(problem)

    @contextmanager
    def gathered(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.add(str(error))

    @contextmanager
    def reported(self) -> Iterator[None]:
        """Raise what was gathered at the end, also beside a failure that cuts the reading short."""
        try:
            yield
        except InputError as error:
            if not self.listed:
                raise
            raise InputError(f"{error}\n{self._summary()}") from error
        if self.listed:
            raise InputError(self._summary())

    def lines(self) -> list[str]:
        return _with_the_rest_counted(self.listed, self.count)

    def _summary(self) -> str:
        lines = [f"{counted(self.count, 'row or file', 'rows or files')} cannot be used:"]
        lines += [f"  {line}" for line in self.lines()]
        lines.append(
            "Mend the input, or pass --skip-invalid to list and leave out all that is bad."
        )
        return "\n".join(lines)


class Remarks:
    """What is said of many files is said once, at the end."""

    def __init__(self) -> None:
        self._sources: dict[str, list[str]] = defaultdict(list)
        self._left_out: Counter[str] = Counter()

    def add(self, source: str, notices: Iterable[str], left_out: Iterable[str]) -> None:
        for notice in dict.fromkeys(notices):
            self._sources[notice].append(source)
        self._left_out.update(dict.fromkeys(left_out, 1))

    def lines(self) -> Iterator[str]:
        # What is said of many files comes first, should there be too much to list.
        many_first = sorted(self._sources.items(), key=lambda pair: len(pair[1]) == 1)
        lines = [
            f"{first}{f' and {len(more):,} more' if more else ''}: {notice}"
            for notice, (first, *more) in many_first
        ]
        yield from _with_the_rest_counted(lines[:MAX_LISTED], len(lines))
        if self._left_out:
            kinds = [
                f"{kind} in {counted(n, 'file')}" for kind, n in self._left_out.most_common(20)
            ]
            remedy = " --tei-keep XPATH reads such elements." * any(map(_TEI.match, kinds))
            yield f"Not read as the writer's text: {'; '.join(kinds)}.{remedy}"


def refuse(problems: list[str], shown: int = MAX_LISTED) -> None:
    """For input in which no row may be left out."""
    if problems:
        raise InputError("\n".join(_with_the_rest_counted(problems[:shown], len(problems))))


def _with_the_rest_counted(listed: list[str], count: int) -> list[str]:
    return [*listed, f"and {count - len(listed):,} more"] if count > len(listed) else listed


@contextmanager
def located(source: str) -> Iterator[None]:
    """Name the file or row in any failure to read it."""
    try:
        yield
    except InputError as error:
        joint = "," if str(error).startswith("row ") else ":"
        raise type(error)(f"{source}{joint} {error}") from error
    except OSError as error:
        cause = error.strerror or error
        raise InputError(f"{source}: {cause}; check the path and its permissions") from error


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or f'{singular}s'}"


def quoted(value: str) -> str:
    return repr(value if len(value) <= 80 else f"{value[:77]}...")


def some_of(names: Iterable[str], most: int = 10) -> str:
    every = list(names)
    listed = ", ".join(map(quoted, every[:most]))
    return listed if len(every) <= most else f"{listed} and {len(every) - most:,} more"
