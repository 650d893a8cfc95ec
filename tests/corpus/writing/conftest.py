import pytest

from docdater.corpus.collection import ReadOptions, iter_documents
from docdater.corpus.writing import apply_decisions


@pytest.fixture
def notes():
    return []


@pytest.fixture
def applied(tmp_path, notes):
    """Applies decisions into ``out``, and gives the documents of the copies by id."""

    def run(decisions, *inputs, labels=None, out="out", how=None, **options):
        options = ReadOptions(**options)
        sources = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
        paths, labels = [tmp_path / name for name in inputs], labels and tmp_path / labels
        done = apply_decisions(
            decisions, paths, labels, tmp_path / out, options, notes.append, **how or {}
        )
        assert {path: path.read_bytes() for path in sources} == sources
        copies = iter_documents(done.inputs, done.inventories, options, notes.append)
        return {document.id: document for document in copies}

    return run


@pytest.fixture
def texts(tmp_path):
    (tmp_path / "texts").mkdir()
    for name in "abc":
        (tmp_path / "texts" / f"{name}.txt").write_text(f"the text {name}")
    return "texts"
