"""What Kedro-Viz shows, from its own server."""

import html
import json
import subprocess
import sys

import pytest
import requests
from processes import wait_until
from projects import free_port

from docdater.datasets.viz import VizFolder
from docdater.models.registry import MODELS


@pytest.fixture(scope="module")
def viz(finished, tmp_path_factory):
    """Gets an address of its API. A run on another corpus has left its counts behind."""
    finished.add_settings()
    (finished.folder / ".viz").mkdir(exist_ok=True)
    (finished.folder / ".viz/stats.json").write_text(json.dumps({"scores": {"rows": 1}}))
    port, log = free_port(), tmp_path_factory.mktemp("viz") / "log"
    # The command `kedro viz` would first ask PyPI for a newer version.
    call = f"run_server(port={port}, env={str(finished.env)!r})"
    script = f"from kedro_viz.server import run_server; {call}"

    def get(path):
        return requests.get(f"http://127.0.0.1:{port}/api/{path}", timeout=60).json()

    def answers():
        assert server.poll() is None, log.read_text()
        try:
            return get("main")
        except requests.ConnectionError:
            return False

    with log.open("w") as output:
        command = [sys.executable, "-c", script]
        server = subprocess.Popen(command, cwd=finished.folder, stdout=output, stderr=output)
    try:
        wait_until(answers)
        yield get
    finally:
        server.kill()
        server.wait()


@pytest.fixture(scope="module")
def graph(viz):
    return viz("pipelines/final")


@pytest.fixture(scope="module")
def details(viz, graph):
    ids = {node.get("full_name", node["name"]): node["id"] for node in graph["nodes"]}
    return lambda name: viz(f"nodes/{ids[name]}")


def test_stages_are_tags_and_submissions_are_folded_away(graph):
    tasks = [node for node in graph["nodes"] if node["type"] == "task"]
    assert all(node["tags"] for node in tasks)
    assert {"ingestion", "embedding", "evaluation"} <= {tag["id"] for tag in graph["tags"]}
    shown = {child["id"] for child in graph["modular_pipelines"]["__root__"]["children"]}
    names = [node["name"] for node in graph["nodes"] if node["id"] in shown]
    assert "scores" in names
    assert not [name for name in names if name.endswith("_submission")]


def test_counts_and_previews_are_those_of_the_corpus_on_show(finished, details):
    scores = details("scores")
    assert scores["stats"]["rows"] == len(finished.load("scores"))
    assert {row[0] for row in scores["preview"]["data"]} >= set(MODELS)
    assert details("documents")["stats"]["rows"] == len(finished.load("documents").table)
    summary = details("summary")["preview"]
    assert summary.startswith("<pre>| Set ")
    assert "| ngram<u> </u>svm " in summary
    shown = html.unescape(summary.replace("<u> </u>", "_"))
    assert shown == f"<pre>{finished.load('summary')}</pre>"
    assert details("calibration")["preview_type"] == "ImagePreview"
    assert details("calibration")["preview"].startswith("iVBOR")
    assert '"model": "dater"' in details("dater.model")["preview"]


def test_every_node_shows_its_code(viz, graph):
    for node in graph["nodes"]:
        if node["type"] == "task":
            code = viz(f"nodes/{node['id']}")["code"]
            assert code.startswith(f"def {node['name'].rpartition('.')[2]}(")


def test_previews_show_the_arrays_shape_and_the_names_of_classes(finished, details):
    embeddings, vectors = details("embeddings"), finished.load("embeddings").array
    assert (embeddings["stats"]["rows"], embeddings["stats"]["columns"]) == vectors.shape
    assert embeddings["stats"]["file_size"] > vectors.nbytes
    preview = details("predictions")["preview"]
    periods = {row[preview["columns"].index("period")] for row in preview["data"]}
    assert periods <= set(finished.load("dater.model").timeline.partitions["period"].names)


def test_the_workflow_keeps_to_the_corpus_on_show_and_has_true_sizes(finished, tmp_path):
    folder, events = VizFolder(tmp_path), tmp_path / ".viz/kedro_pipeline_events.json"
    folder.show("tiny", finished.catalog)
    for corpus in ("tiny", "other"):
        events.write_text(json.dumps([{"dataset": "scores", "size": 4096, "of": corpus}]))
        folder.keep_run(corpus, finished.catalog)
    size = finished.versions("scores.csv")[-1].stat().st_size
    assert folder.events() == [{"dataset": "scores", "size": size, "of": "tiny"}]
    folder.show("never run", finished.catalog)
    assert folder.events() == []
