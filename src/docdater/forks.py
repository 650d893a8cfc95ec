"""Sharing work among forked copies of this process, which need not load a model again."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

MOST_FORKS = 4
_inherited: list[Callable[[Any], Any]] = []


def forks_here() -> int:
    """Windows cannot fork, and on a Mac the system's libraries do not survive it."""
    return min(len(os.sched_getaffinity(0)), MOST_FORKS) if sys.platform == "linux" else 1


def map_in_forks(work: Callable[[T], R], items: Iterable[T], forks: int) -> Iterator[tuple[T, R]]:
    """Each item with its result, in order. Only a process without other busy threads may fork."""
    items = iter(items)
    first = list(islice(items, 2 if forks > 1 else 0))
    if len(first) < 2:
        yield from ((item, work(item)) for item in chain(first, items))
        return
    from threadpoolctl import threadpool_limits

    context, waiting = multiprocessing.get_context("fork"), deque[tuple[T, Future[R]]]()
    pool = ProcessPoolExecutor(forks, context, _start, (work, os.getpid()))
    try:
        with threadpool_limits(1):
            for item in chain(first, items):
                waiting.append((item, pool.submit(_work, item)))
                if len(waiting) > 2 * forks:
                    item, result = waiting.popleft()
                    yield item, result.result()
            yield from ((item, result.result()) for item, result in waiting)
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[Any], Any], parent: int) -> None:
    def end_with_parent() -> None:
        while os.getppid() == parent:
            threading.Event().wait(0.2)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(5)  # The parent feeds them all.
    _inherited.append(work)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _work(item: Any) -> Any:
    return _inherited[-1](item)
