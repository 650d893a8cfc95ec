"""``docdater app`` in a process of its own, and a client of it."""

from contextlib import contextmanager

import requests
from processes import start, wait_until


class App:
    def __init__(self, folder):
        self.folder, self.process = folder, start("app", folder, "--port", 0, "--no-browser")
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.stderr.read()
        self.session = requests.Session()
        self.session.trust_env = False

    def ask(self, method, path, expect=200, **options):
        response = self.session.request(method, f"{self.address}api/{path}", **options)
        assert response.status_code == expect, response.text
        return response.json() if "json" in response.headers["content-type"] else response.content

    def get(self, path, **query):
        return self.ask("GET", path, params=query)

    def post(self, path, values=None, expect=200, **query):
        return self.ask("POST", path, expect, json=values, params=query)

    def upload(self, name, content, expect=200):
        return self.ask("PUT", "sources", expect, params={"name": name}, data=content)

    def job(self, name, values=None, ends="done", **query):
        path = f"jobs/{self.post(f'jobs/{name}', values, **query)['number']}"
        wait_until(lambda: self.get(path)["state"] not in ("waiting", "running"))
        job = self.get(path)
        assert job["state"] == ends, job["error"]
        return job["result"] if ends == "done" else job["error"]

    def decide(self, id_, date, expect=200, **more):
        revision = self.get("text", id=id_)["revision"]
        request = {"id": id_, "revision": revision, "date": date, "resp": "Editor"}
        return self.post("decisions", request | more, expect)

    def export(self, kind):
        self.job("export", kind=kind)
        return self.get("exports", kind=kind)

    def settle(self):
        """Wait until the model has caught up."""
        wait_until(lambda: not self.get("status")["updating"])
        assert not self.get("status")["updateError"]

    def kill(self):
        """What it printed on standard error."""
        self.process.kill()
        return self.process.communicate()[1]


@contextmanager
def running(folder):
    app = App(folder)
    try:
        yield app
    finally:
        printed = app.kill()
        print(printed)
    assert "Traceback" not in printed
