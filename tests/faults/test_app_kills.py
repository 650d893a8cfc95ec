"""The app is killed while decisions arrive, and started again on what it left."""

import itertools
import os
import random
import signal
import subprocess
import threading
from contextlib import suppress

import requests
import review_projects
from processes import finish, start
from running_app import running

from docdater.review.project import Project

# For each line on standard input, a fork that has the libraries loaded goes on to the command.
AGAIN_AND_AGAIN = """
import os, sys, docdater.app.server
while sys.stdin.readline():
    if not (child := os.fork()):
        print(os.getpid(), flush=True)
        break
    os.waitpid(child, 0)
else:
    sys.exit()
"""


def decide_until_killed(address, pid, seconds, numbers):
    """The notes of the decisions that were confirmed. The kill comes soon after the first."""
    confirmed, killer = [], threading.Timer(seconds, os.kill, [pid, signal.SIGKILL])
    with requests.Session() as session, suppress(requests.RequestException):
        session.trust_env = False
        for number in numbers:
            id_ = f"U{number % 80}"
            revision = session.get(f"{address}api/text", params={"id": id_}).json()["revision"]
            decision = {"id": id_, "revision": revision, "date": "1905", "resp": "Editor"}
            answer = session.post(f"{address}api/decisions", json=decision | {"note": str(number)})
            assert answer.ok, answer.text
            confirmed.append(str(number))
            if len(confirmed) == 1:
                killer.start()
    killer.join()
    return confirmed


def test_fifty_kills_lose_no_decision_that_was_confirmed(tmp_path):
    project, chance = review_projects.untrained(tmp_path / "project"), random.Random(0)
    arguments = "app", project.folder, "--port=0", "--no-browser"
    apps = start(*arguments, preludes=[AGAIN_AND_AGAIN], stdin=subprocess.PIPE, process_group=0)
    confirmed, numbers = [], itertools.count()
    try:
        for _ in range(50):
            print(file=apps.stdin, flush=True)
            pid, address = int(apps.stdout.readline()), apps.stdout.readline().strip()
            confirmed += decide_until_killed(address, pid, chance.uniform(0, 0.06), numbers)
    finally:
        os.killpg(apps.pid, signal.SIGKILL)
    assert "Traceback" not in finish(apps).stderr
    with Project.open(project.folder).reading() as database:
        assert database.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        notes = [row[0] for row in database.execute("SELECT note FROM entry")]
        halves = "SELECT (SELECT count(*) FROM act), (SELECT sum(revision) FROM decision)"
        assert tuple(database.execute(halves).fetchone()) == (len(notes), len(notes))
    assert len(confirmed) >= 50
    assert set(confirmed) <= set(notes)


def test_an_update_that_a_kill_cut_short_is_made_up_for(tmp_path, tmp_path_factory):
    project = review_projects.trained(tmp_path / "project", tmp_path_factory)
    with running(project.folder) as app:
        app.decide("U0", "1905")
    # The kill may have come too late, so one more decision is made while no app runs.
    review_projects.decide(project, "U1")
    before = project.setting("model")
    with running(project.folder) as app:
        app.settle()
        assert project.setting("learnt") == project.setting("changes") == 2
        assert project.setting("model") != before
        assert app.get("document", id="U0")["decided"] == "1905"
