import socket
from pathlib import Path

import pytest
import review_projects
from processes import run, wait_until
from running_app import running


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    project = review_projects.trained(tmp_path_factory.mktemp("app") / "p", tmp_path_factory)
    with running(project.folder) as app:
        yield app


def test_nothing_is_served_without_the_token(app):
    origin, token, _ = app.address.rsplit("/", 2)
    assert origin.startswith("http://127.0.0.1:")
    for path in ("/", "/api/documents", f"/{token[:-1]}/api/documents", f"/{token}0/", "/é/"):
        response = app.session.get(origin + path)
        assert response.status_code == 403
        assert token not in response.text
    assert app.session.get(f"{origin}/{token}").url == app.address


@pytest.mark.parametrize(
    "header", [{"Host": "example.org"}, {"Origin": "http://example.org"}, {"Origin": "null"}]
)
def test_a_foreign_page_is_refused_even_with_the_token(app, header):
    assert "only its own pages" in app.ask("GET", "documents", 403, headers=header)["error"]
    app.ask("PUT", "sources", 403, headers=header, params={"name": "a.txt"}, data=b"text")
    assert not (app.folder / "sources/a.txt").exists()


def test_every_answer_bears_the_policy(app):
    for path in ("", "main.js", "api/status", "api/missing"):
        headers = app.session.get(app.address + path).headers
        assert "default-src 'none'; script-src 'self';" in headers["Content-Security-Policy"]


def test_no_address_leads_out_of_the_static_files(app):
    for path in ("..%2Fserver.py", "views/..%2Fpage.py"):
        assert app.session.get(app.address + path).status_code == 404


def test_bad_requests_get_a_short_error(app):
    assert "No such document" in app.ask("GET", "document", 404, params={"id": "S-999"})["error"]
    assert "'sort'" in app.ask("GET", "documents", 400, params={"sort": "n; --"})["error"]
    assert "'act'" in app.post(f"history/{10**30}", expect=400, undone=True)["error"]
    assert "'resp'" in app.post("decisions", {"id": "U0", "revision": 0}, 400)["error"]
    assert app.decide("U0", "1905", 400, note="\ud800")["error"]
    assert "at most 1,000,000 bytes" in app.decide("U0", "1905", 413, note="x" * 10**6)["error"]
    assert "must state its length" in app.upload("a.txt", iter([b"text"]), 411)["error"]


def test_cancelling_leaves_the_model_and_the_app_goes_on_learning(app):
    before = app.get("status")["model"]
    job = f"jobs/{app.post('jobs/train', {})['number']}"
    assert "Other work" in app.upload("a.txt", b"text", 409)["error"]
    wait_until(lambda: app.get(job)["step"].startswith("Learning from"))
    app.ask("DELETE", job)
    assert (app.get(job)["state"], app.get("status")["model"]) == ("cancelled", before)
    earlier = app.get("status")["version"]
    app.decide("U1", "1905")
    app.settle()
    assert app.get("status")["version"][0] != earlier[0]
    assert "no dated document has" in app.job("train", {"use": ["ink"]}, ends="failed")
    assert app.get("status")["model"] == before


def test_neither_the_app_nor_its_worker_loads_a_heavy_library(app):
    app.get("document", id="U2")
    app.export("report")
    children = Path(f"/proc/{app.process.pid}/task").glob("*/children")
    workers = [pid for file in children for pid in file.read_text().split()]
    if not workers:
        pytest.skip("only Linux lists what a process has loaded")
    for pid in (app.process.pid, *workers):
        loaded = Path(f"/proc/{pid}/maps").read_text()
        assert "/numpy/" in loaded
        assert not [name for name in ("torch", "tensorflow", "spacy") if f"/{name}/" in loaded]


def test_a_port_that_is_taken_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("app", tmp_path / "new", "--port", taken.getsockname()[1], "--no-browser")
    assert done.returncode == 1
    assert "Name another with --port" in done.stderr
    assert not (tmp_path / "new").exists()
