"""Prints where the MLflow UI lists each corpus's runs. Its front page does not lead there."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from docdater.tracking.store import open_store, store_uri


def pages_of_runs(folder: Path, port: int) -> Iterator[str]:
    client = open_store(store_uri(folder))
    for experiment in client.search_experiments():
        if client.search_runs([number := experiment.experiment_id], max_results=1):
            yield f"Runs of {experiment.name}: http://127.0.0.1:{port}/#/experiments/{number}/runs"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--port", "-p", type=int, default=5000)
    pages = pages_of_runs(Path.cwd(), parser.parse_known_args()[0].port)
    print("\n".join(pages) or "There are no runs yet; `make run` makes the first.")
