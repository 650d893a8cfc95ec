import os
import shutil

import processes
from projects import Project

NO_NETWORK = """
import os, sys
def watch(event, details):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
        print("It used the network:", event, details, file=sys.stderr, flush=True)
        os._exit(9)
sys.addaudithook(watch)
"""


def test_pretrained_parts_named_as_on_their_hubs_come_from_the_caches(
    workplace, tiny_encoder, tiny_recogniser, empty_cache
):
    commit, hub = "a" * 40, workplace / "hub"
    shutil.copytree(tiny_encoder, hub / "models--someone--tiny" / "snapshots" / commit)
    (hub / "models--someone--tiny" / "refs").mkdir()
    (hub / "models--someone--tiny" / "refs" / "main").write_text(commit)
    shutil.copytree(tiny_recogniser, empty_cache / "spacy" / "en_core_web_sm-3.8")
    project = Project(workplace, "someone/tiny", "en_core_web_sm", sets=["train"])
    offline = {"preludes": [NO_NETWORK], "env": os.environ | {"HF_HUB_CACHE": str(hub)}}
    short = {"models": "hierarchical", "final_training.hierarchical.max_epochs": 1}
    # Not a fork: a library may reach for the network as it loads.
    done = processes.run(*project.command(**short), **offline)
    assert done.returncode == 0, done.stderr
    (workplace / "new.txt").write_text("The baba in Babaton, as never before.")
    [model] = project.versions("hierarchical.docdater")
    done = processes.run("predict", model, "new.txt", "--report=report.html", **offline)
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 2), done.stderr
