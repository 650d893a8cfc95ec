"""How quickly the app answers with all of Darwin's letters, also while its model updates.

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
import time
from collections import defaultdict
from collections.abc import Iterator
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode, urlsplit

import numpy as np
from darwin_project import CHOICES, answers_of, undated_copies

from docdater.reporting.markdown import markdown_table

DECISIONS = 20
UPDATES = 5
"""The last of them weighs the sources again, which takes longer."""
IDLE_ROUNDS = 80
PAUSE = 0.15
"""Seconds between two rounds of requests, each a list, a search and a document."""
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
            ("Document", "document", {"id": chance.choice(ids)}),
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


def peak_gigabytes(pid: int) -> float:
    """The sum of each process's own peak, which is at least the peak of their sum."""
    statuses = "".join((one / "status").read_text() for one in family(pid))
    return sum(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses))) * 1024 / 1e9


def worker_seconds(pid: int) -> float:
    """Of the processor, which other load on the machine changes less than the clock's."""
    fields = [(one / "stat").read_text().rpartition(")")[2].split() for one in family(pid)][1:]
    return sum(int(own[11]) + int(own[12]) for own in fields) / os.sysconf("SC_CLK_TCK")


def measure(client: Client, pid: int, corpora: Path) -> None:
    for name, content in undated_copies(corpora).items():
        client.ask("PUT", "sources", content, name=name)
    jobs = [("Reading", client.finish("read"), worker_seconds(pid))]
    jobs.append(
        ("Full training", client.finish("train", CHOICES.model_dump()), worker_seconds(pid))
    )
    dev, chance = answers_of(corpora, "undated-dev.csv"), random.Random(0)
    ids, left = [*dev, *answers_of(corpora, "dated.csv")], list(dev)
    idle, busy = (defaultdict[str, list[float]](list) for _ in range(2))
    for _ in range(IDLE_ROUNDS):
        client.browse(ids, chance, idle)
    for update in range(1, UPDATES + 1):
        start = time.perf_counter()
        for id_ in (left.pop() for _ in range(DECISIONS)):
            decision = {"id": id_, "revision": 0, "date": dev[id_].written, "resp": "benchmark"}
            client.ask("POST", "decisions", decision)
        while client.ask("GET", "status")["updating"]:
            client.browse(ids, chance, busy)
        name = f"Update at {update * DECISIONS} decisions"
        jobs.append((name, time.perf_counter() - start, worker_seconds(pid)))

    def cells(times: list[float]) -> list[str]:
        return [f"{np.median(times):.0f}", f"{np.quantile(times, 0.95):.0f}", str(len(times))]

    header = ["Milliseconds", "Median", "95%", "Requests", "Updating: median", "95%", "Requests"]
    print(markdown_table(header, [[name, *cells(idle[name]), *cells(busy[name])] for name in idle]))
    used = np.diff([0, *(job[2] for job in jobs)])
    rows = [[job[0], f"{job[1]:.1f}", f"{own:.1f}"] for job, own in zip(jobs, used, strict=True)]
    print(f"\n{markdown_table(['Work', 'Seconds', 'Of the processor'], rows)}\n")
    print(
        f"{client.ask('GET', 'status')['counts']['all']:,} letters, {peak_gigabytes(pid):.2f} GB."
    )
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
