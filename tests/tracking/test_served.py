import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import made_up
import pytest
import requests
from projects import free_port

from docdater.dating.answers import COLUMNS


@pytest.fixture(scope="module")
def url(finished, tmp_path_factory):
    port, log = free_port(), tmp_path_factory.mktemp("served") / "log"
    environment = os.environ | {
        "MLFLOW_TRACKING_URI": f"sqlite:///{finished.folder}/mlflow.db",
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    command = f"mlflow models serve -m models:/docdater-tiny/1 --env-manager local -p {port}"
    with log.open("w") as output:
        server = subprocess.Popen(
            command.split(), env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        for _ in range(600):
            assert server.poll() is None, log.read_text()
            if "Uvicorn running" in log.read_text():
                break
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/invocations"
    finally:
        os.killpg(server.pid, signal.SIGTERM)
        server.wait()


def test_the_served_model_answers_as_predict_does(url, finished, docdater, workplace):
    first, second = (one.text for one in made_up.documents(20, seed=8)[18:])
    rows = [("007", "ante 1917", first), ("b", "", second), ("blank", "", "")]
    records = [dict(zip(("id", "date", "text"), row, strict=True)) for row in rows]
    body = {"dataframe_records": records, "params": {"level": 0.8}}
    served = requests.post(url, json=body, timeout=60).json()["predictions"]
    table = made_up.write_table(workplace / "in.csv", rows)
    model = finished.versions("dater.docdater")[0]
    printed = docdater("predict", model, table, "--level=0.8", "--format=jsonl").stdout
    for answer, line in zip(served, printed.splitlines(), strict=True):
        assert answer == {name: json.loads(line)[name] for name in COLUMNS}


def test_text_alone_is_enough_and_a_bad_date_is_the_fault_of_the_request(url):
    good = requests.post(url, json={"dataframe_records": [{"text": "the bade"}]}, timeout=60)
    assert good.json()["predictions"][0]["id"] == "1"
    bad = requests.post(
        url, json={"dataframe_records": [{"text": "x", "date": "soon"}]}, timeout=60
    )
    assert (bad.status_code, "soon" in bad.text) == (400, True)


def test_nothing_in_the_store_is_pickled(finished):
    stored = {path.name for path in (finished.folder / "mlruns").rglob("*")}
    assert "served.py" in stored
    assert not [name for name in stored if name.endswith(".pkl")]


def test_days_and_facts_survive_the_trip_through_json(url):
    parameters = {"precision": "day", "facts": "field,value,date\nid,a,1913-05-04\n"}
    records = [{"id": "a", "text": "the bade"}, {"id": "blank", "text": ""}]
    body = {"dataframe_records": records, "params": parameters}
    dated, blank = requests.post(url, json=body, timeout=60).json()["predictions"]
    assert (dated["best_date"], dated["year_chance"], blank["best_date"]) == ("1913-05-04", 1, None)
