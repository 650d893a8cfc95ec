import nbformat
from nbclient import NotebookClient
from processes import CHECKOUT


def test_the_corpus_notebook_runs_from_nothing(workplace):
    notebook = nbformat.read(CHECKOUT / "notebooks/explore_corpus.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "commit it without outputs"
    (workplace / "notebooks").mkdir()
    NotebookClient(notebook, resources={"metadata": {"path": workplace / "notebooks"}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 2
