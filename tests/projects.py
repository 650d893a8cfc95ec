"""A Kedro project on the invented collection, run by the real runner."""

import shutil
import socket
import subprocess
import sys
from functools import cache, cached_property

import made_up
import yaml
from kedro.framework.project import configure_project, pipelines
from kedro.framework.session import KedroSession
from processes import CHECKOUT

SETS = {"train": 150, "cross_genre_dev": 30, "same_genre": 60, "cross_genre": 30}


@cache
def _configure():
    configure_project("docdater")


class Project:
    def __init__(self, folder, encoder=None, recogniser=None, sets=tuple(SETS)):
        self.folder, self.corpus, self.env = folder, folder / "corpus", folder / "env"
        self.corpus.mkdir()
        self.env.mkdir()
        for seed, (name, count) in enumerate(SETS.items()):
            made_up.write_table(self.corpus / f"{name}.csv", made_up.documents(count, seed, name))
        parameters = {
            "corpus_root": str(self.corpus),
            "timeline": {"first": 1901, "last": 1930, "periods": [1901, 1911, 1921]},
            "ingestion": {"source": {"reader": "files", "sets": {n: f"{n}.csv" for n in sets}}},
            "augmentation": {"max_sentences": 4},
            "final_training": {"hierarchical": made_up.SMALL_NETWORK},
            "evaluation": {"bootstrap_samples": 20},
            "models": ["baseline"],
        }
        if encoder:
            parameters["embedding"] = {"model": str(encoder)}
            parameters["entity_extraction"] = {"model": str(recogniser)}
            del parameters["models"]
        (self.env / "parameters.yml").write_text(yaml.safe_dump(parameters))
        (self.env / "globals.yml").write_text("corpus: tiny\n")

    def session(self, **parameters):
        _configure()
        return KedroSession.create(self.folder, env=str(self.env), runtime_params=parameters)

    def run(self, pipeline="final", plots=False, runner=None, **parameters):
        """Plots are drawn only on request, since they take longer than all the other nodes."""
        names = pipeline.split(",")
        with self.session(**parameters) as session:
            nodes = {node.name for name in names for node in pipelines[name].nodes}
            kept = sorted(node for node in nodes if "plot_" not in node)
            session.run(pipeline_names=names, node_names=None if plots else kept, runner=runner)

    @cached_property
    def catalog(self):
        with self.session() as session:
            return session.load_context().catalog

    def load(self, name):
        self.catalog.release(name)  # Or it would keep to the version that it loaded before.
        return self.catalog.load(name)

    def versions(self, pattern):
        return sorted(self.folder.glob(f"data/*/tiny/{pattern}/*/*"))

    def command(self, **parameters):
        """The arguments of ``docdater`` that run ``final`` here."""
        return ["run", f"--env={self.env}", *(f"--params={k}={v}" for k, v in parameters.items())]

    def add_settings(self):
        """The files by which Kedro's commands know a project."""
        settings = (CHECKOUT / "pyproject.toml").read_text()
        (self.folder / "pyproject.toml").write_text(settings.replace('_dir = "src"', '_dir = "."'))
        (self.folder / "conf").mkdir(exist_ok=True)
        for name in ("conf/logging.yml", ".telemetry"):
            shutil.copy(CHECKOUT / name, self.folder / name)

    def kedro(self, *arguments):
        """The real command, in a process of its own."""
        self.add_settings()
        command = [sys.executable, "-m", "kedro", "run", f"--env={self.env}", *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
