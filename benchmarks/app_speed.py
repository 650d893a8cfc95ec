"""How quickly the app answers with all of Darwin's letters, and how soon after a decision.

    python benchmarks/app_speed.py CORPORA

It starts the real command on a new project, and speaks to it over HTTP as its pages do. Memory is
read from /proc, so it needs Linux.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode, urlsplit

import numpy as np
from darwin_project import CHOICES, answers_of, undated_copies

from docdater.reporting.markdown import markdown_table
from docdater.review.models import REFITTED_SHARE

DECISIONS = 20
"""Each is timed by itself. More follow, until the model is fitted anew."""
IDLE_ROUNDS = 80
PAUSE = 0.15
"""Seconds between two rounds of requests: a list, a search and the parts of a page."""
SEARCHES = ["the", "my dear", "orchids", '"natural selection"', '"of the"', "Hooker seeds", "Down"]
LISTS: list[dict[str, Any]] = [
    {},
    {"page": 400},
    {"show": "open", "sort": "lesson"},
    {"show": "open", "sort": "chance", "down": 1, "certainty": "likely"},
    {"show": "warned", "sort": "id"},
    {"column": "recipient", "value": "Hooker", "sort": "year"},
    {"first": 1860, "last": 1860, "sort": "range"},
]
Times = dict[str, list[float]]


class Client:
    def __init__(self, address: str) -> None:
        self.address = urlsplit(address)

    def ask(self, method: str, path: str, body: Any = None, **query: Any) -> Any:
        connection = HTTPConnection(self.address.netloc)
        content = body if isinstance(body, bytes | None) else json.dumps(body)
        target = f"{self.address.path}api/{path}?{urlencode(query)}"
        connection.request(method, target, content, {"Content-Type": "application/json"})
        response = connection.getresponse()
        answer = json.load(response)
        connection.close()
        if response.status != 200:
            raise SystemExit(answer)
        return answer

    def finish(self, kind: str, choices: Any = None) -> float:
        """The seconds that the job took."""
        start, job = time.perf_counter(), self.ask("POST", f"jobs/{kind}", choices)
        while job["state"] in ("waiting", "running"):
            time.sleep(0.2)
            job = self.ask("GET", f"jobs/{job['number']}")
        if job["error"]:
            raise SystemExit(job["error"])
        return time.perf_counter() - start

    def browse(self, ids: list[str], chance: random.Random, times: Times) -> None:
        for name, path, query in (
            ("List", "documents", chance.choice(LISTS)),
            ("Search", "documents", {"q": chance.choice(SEARCHES), **chance.choice(LISTS[:3])}),
            ("Document", "document", {"id": (id_ := chance.choice(ids)), "words": "false"}),
            ("Exchange", "exchange", {"id": id_}),
            ("Its words", "words", {"id": id_}),
        ):
            start = time.perf_counter()
            self.ask("GET", path, **query)
            times[name].append(1000 * (time.perf_counter() - start))
        time.sleep(PAUSE)


def family(pid: int) -> Iterator[Path]:
    yield (own := Path(f"/proc/{pid}"))
    for children in own.glob("task/*/children"):
        for child in children.read_text().split():
            yield from family(int(child))


class Memory(threading.Thread):
    """The greatest sum of the resident memory of the app and its worker, since it was last read."""

    def __init__(self, pid: int) -> None:
        super().__init__(daemon=True)
        self.pid, self.peak = pid, 0
        self.start()

    def run(self) -> None:
        while True:
            with suppress(OSError):
                statuses = "".join((one / "status").read_text() for one in family(self.pid))
                self.peak = max(self.peak, sum(map(int, re.findall(r"VmRSS:\s*(\d+)", statuses))))
            time.sleep(0.05)

    def gigabytes(self) -> str:
        peak, self.peak = self.peak, 0
        return f"{peak * 1024 / 1e9:.2f}"


def measure(client: Client, pid: int, corpora: Path) -> None:
    for name, content in undated_copies(corpora).items():
        client.ask("PUT", "sources", content, name=name)
    memory = Memory(pid)
    work = [["Reading", f"{client.finish('read'):.1f}", memory.gigabytes()]]
    work.append(
        ["Training", f"{client.finish('train', CHOICES.model_dump()):.1f}", memory.gigabytes()]
    )
    dev, chance = answers_of(corpora, "undated-dev.csv"), random.Random(0)
    ids, left = [*dev, *answers_of(corpora, "dated.csv")], list(dev)
    idle, busy = (defaultdict[str, list[float]](list) for _ in range(2))
    for _ in range(IDLE_ROUNDS):
        client.browse(ids, chance, idle)

    def decide() -> float:
        id_, start = left.pop(), time.perf_counter()
        decision = {"id": id_, "revision": 0, "date": dev[id_].written, "resp": "benchmark"}
        client.ask("POST", "decisions", decision)
        return start

    waits = []
    for _ in range(DECISIONS):
        start = decide()
        while client.ask("GET", "status")["updating"]:
            time.sleep(0.05)
        waits.append(time.perf_counter() - start)
        for _ in range(4):
            client.browse(ids, chance, busy)
    seconds = f"{np.median(waits):.2f}, at most {max(waits):.2f}"
    work.append(["From a decision to its neighbours' answers", seconds, memory.gigabytes()])
    model = client.ask("GET", "status")["model"]
    for _ in range(round(REFITTED_SHARE * len(ids))):
        start = decide()
    while client.ask("GET", "status")["model"] == model:
        client.browse(ids, chance, busy)
    work.append(["A new fit", f"{time.perf_counter() - start:.1f}", memory.gigabytes()])

    def cells(times: list[float]) -> list[str]:
        return [f"{np.median(times):.0f}", f"{np.quantile(times, 0.95):.0f}", str(len(times))]

    header = ["Milliseconds", "Median", "95%", "Requests", "Updating: median", "95%", "Requests"]
    print(markdown_table(header, [[name, *cells(idle[name]), *cells(busy[name])] for name in idle]))
    print(f"\n{markdown_table(['Work', 'Seconds', 'GB'], work)}\n")
    print(f"Load over the last five minutes: {os.getloadavg()[1]:.1f}, on {os.cpu_count()} cores.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    corpora = parser.parse_args().corpora
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "docdater", "app", folder, "--port=0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
            try:
                measure(Client(app.stdout.readline().strip()), app.pid, corpora)
            finally:
                app.terminate()


if __name__ == "__main__":
    main()
