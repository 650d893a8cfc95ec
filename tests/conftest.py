"""Tiny real models and one finished run, shared by the tests. Nothing is downloaded."""

import gc
import logging
import os
import string
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

# On matrices this small, threads only wait for each other. Libraries read these as they load.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("TF_NUM_INTRAOP_THREADS", "1")
os.environ.setdefault("TF_NUM_INTEROP_THREADS", "1")

import made_up
import pytest
from click.testing import CliRunner

from docdater import api
from docdater.cli import main

# Loading torch and TensorFlow makes a million lasting objects, which every full collection visits.
gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file stays on one core with its fixtures. Those that load neural libraries share one."""
    neural = {"tiny_encoder", "tiny_recogniser"}
    heavy = {item.path for item in items if neural.intersection(item.fixturenames)}
    heavy |= {item.path for item in items if item.path.stem in ("test_hierarchical", "test_use")}
    items.sort(key=lambda item: item.path not in heavy)
    for item in items:
        item.add_marker(pytest.mark.xdist_group("neural" if item.path in heavy else item.path.stem))


def _lacks_the_full_distribution(error):
    return isinstance(error, ModuleNotFoundError) and find_spec("kedro") is None


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """In the light distribution, whatever imports a library that it lacks is skipped."""
    report = yield
    if report.failed and _lacks_the_full_distribution(error := report.call.excinfo.value.__cause__):
        report.outcome, report.longrepr = "skipped", (str(collector.path), 0, str(error))
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.failed and call.excinfo and _lacks_the_full_distribution(call.excinfo.value):
        report.outcome, report.longrepr = "skipped", (str(item.path), 0, str(call.excinfo.value))
    return report


@pytest.fixture(scope="session", autouse=True)
def _own_cache_and_store(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOCDATER_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("MLFLOW_TRACKING_URI", raising=False)
        yield


@pytest.fixture(autouse=True)
def _plain_logging():
    """Commands route our messages to the terminal, where ``caplog`` would miss them."""
    logger = logging.getLogger("docdater")
    logger.handlers, logger.propagate = [], True


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCDATER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def corpora():
    folder = os.environ.get("DOCDATER_TEST_DATA")
    if not folder:
        pytest.skip("DOCDATER_TEST_DATA does not name the folder that holds corpora/")
    return Path(folder) / "corpora"


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A one-layer BERT with pooling and a dense layer, as the real encoder has."""
    import torch
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense, Pooling, Transformer
    from transformers import BertConfig, BertModel, BertTokenizer

    bert, folder = tmp_path_factory.mktemp("bert"), tmp_path_factory.mktemp("encoder")
    letters = [prefix + letter for prefix in ("", "##") for letter in string.ascii_lowercase]
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "."]
    tokens = dict.fromkeys([*special, *letters, *made_up.COMMON, *made_up.WORDS])
    BertTokenizer({token: n for n, token in enumerate(tokens)}).save_pretrained(bert)
    torch.manual_seed(0)
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(tokens), hidden_size=32, **sizes)).save_pretrained(bert)
    modules = [Transformer(str(bert), max_seq_length=64), Pooling(32), Dense(32, 24)]
    SentenceTransformer(modules=modules, device="cpu").save(str(folder), create_model_card=False)
    return folder


@pytest.fixture(scope="session")
def tiny_recogniser(tmp_path_factory):
    import spacy

    pipeline = spacy.blank("en")
    patterns = [{"label": "LOC", "pattern": town} for town in made_up.TOWNS]
    pipeline.add_pipe("entity_ruler").add_patterns(patterns)
    folder = tmp_path_factory.mktemp("recogniser")
    pipeline.to_disk(folder)
    return folder


@pytest.fixture(scope="session")
def finished(new_project):
    """A project in which ``final`` has run every model. Tests only read from it."""
    project = new_project("finished")
    project.run(plots=True, evaluation={"adapt": True})
    return project


@pytest.fixture(scope="session")
def new_project(tmp_path_factory, tiny_encoder, tiny_recogniser, _empty_store):
    """Makes a project with pretrained parts, for a fixture that outlives one test."""
    from projects import Project

    def make(name):
        folder = tmp_path_factory.mktemp(name)
        (folder / "mlflow.db").write_bytes(_empty_store)
        return Project(folder, tiny_encoder, tiny_recogniser)

    return make


@pytest.fixture(scope="session")
def _empty_store(tmp_path_factory):
    if find_spec("mlflow") is None:
        return b""
    import mlflow

    path = tmp_path_factory.mktemp("store") / "mlflow.db"
    mlflow.MlflowClient(f"sqlite:///{path}").search_experiments()
    return path.read_bytes()


@pytest.fixture
def workplace(tmp_path, monkeypatch, _empty_store):
    """The current folder, with an MLflow store whose tables need not be created again."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mlflow.db").write_bytes(_empty_store)
    return tmp_path


@pytest.fixture
def project(workplace):
    from projects import Project

    return Project(workplace)


@pytest.fixture(scope="session")
def dater():
    return api.train(made_up.documents(240), language="en", periods=(1901, 1911, 1921)).model


@pytest.fixture(scope="session")
def dater_file(dater, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "model.docdater"
    dater.save(path)
    return path


@pytest.fixture
def docdater(workplace):
    def invoke(*arguments, fails=False):
        words = list(map(str, arguments))
        if words[0] == "run":
            # It sets up logging for a whole process, which would close pytest's streams.
            command = [sys.executable, "-m", "docdater", *words]
            result = subprocess.run(command, capture_output=True, text=True)
            status = result.returncode
        else:
            result = CliRunner().invoke(main, words, catch_exceptions=False)
            status = result.exit_code
        assert (status != 0) == fails, result.stderr
        return result

    return invoke
