"""Real processes that start with the heavy libraries already loaded.

Loading them takes some twenty seconds, so one idle server does it and each process is its fork.
A test of what happens as a library loads needs a fresh interpreter instead.
"""

import atexit
import gc
import multiprocessing
import os
import sys
from pathlib import Path

# Windows cannot fork, so there each process loads its own.
_CONTEXT = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
# docdater comes first, to turn telemetry off. Kedro's framework stays out, since the command must
# choose its logging before it loads. The server passes over a name that it cannot import.
_CONTEXT.set_forkserver_preload(
    [
        "docdater",
        "distributed",
        "keras",
        "matplotlib.figure",
        "mlflow.pyfunc",
        "mlflow.store.model_registry.sqlalchemy_store",
        "mlflow.store.tracking.sqlalchemy_store",
        "nltk",
        "onnx",
        "onnxruntime",
        "pytest",
        "sentence_transformers",
        "sklearn.svm",
        "spacy",
        "transformers.models.bert.modeling_bert",
    ]
)


def fork(script, arguments, log, cwd=None, env=None):
    """Start what ``python -c script *arguments`` would, with all that it prints in ``log``."""
    setting = Path(cwd or Path.cwd()), dict(env or os.environ)
    process = _CONTEXT.Process(target=_main, args=(script, arguments, log, *setting), daemon=True)
    log.touch()
    process.start()
    return process


def _main(script, arguments, log, cwd, env):
    gc.freeze()  # A collection would copy every page that the fork shares with the server.
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    with log.open("a") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    sys.argv = ["-c", *map(str, arguments)]
    try:
        exec(script, {"__name__": "__main__"})
    finally:
        atexit._run_exitfuncs()  # multiprocessing would skip them, and MLflow runs end in one.
