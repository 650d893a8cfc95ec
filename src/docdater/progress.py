"""Progress bars for long steps, and the steps' names for a caller that shows its own."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tqdm import tqdm

# Its own lock is a semaphore, of whose loss Python warns whenever the app ends its worker.
tqdm.set_lock(threading.RLock())

_listener = ContextVar[Callable[[str], None] | None]("listener", default=None)


def progress(description: str, total: int | None, unit: str) -> tqdm:
    """A bar with an estimate, on standard error, that shows only once a step proves slow."""
    # A log file keeps every redraw, so it gets few of them.
    pause = 0.2 if sys.stderr.isatty() else 30
    return tqdm(
        desc=description,
        total=total,
        unit=f" {unit}",
        delay=max(pause, 1),
        mininterval=pause,
        maxinterval=2 * max(pause, 5),
        smoothing=0.02,
    )


def write_above_bars(line: str) -> None:
    tqdm.write(line, file=sys.stderr)


def announce(step: str) -> None:
    if listener := _listener.get():
        listener(step)


@contextmanager
def listening(listener: Callable[[str], None]) -> Iterator[None]:
    """``listener`` hears each step that is announced within the block."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
