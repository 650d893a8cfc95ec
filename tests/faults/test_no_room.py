import zipfile
from pathlib import Path

import made_up
import processes
import pytest
from processes import room_for
from projects import Project

from docdater import api


def without_room(size, *arguments, run=processes.run):
    done = run(*arguments, preludes=[room_for(size)])
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    assert "Free some space" in done.stderr
    assert not list(Path().rglob(".partial-*"))
    return done.stderr.splitlines()[-1]


def test_the_earlier_model_stays(workplace, dater_file):
    table = made_up.write_table(workplace / "in.csv", made_up.documents(30))
    Path("model").write_bytes(dater_file.read_bytes())
    said = without_room(20_000, "train", table, "--language=en", "--out=model")
    assert f"{workplace / 'model'}: " in said
    assert Path("model").read_bytes() == dater_file.read_bytes()


@pytest.mark.parametrize(
    "outputs", ["--out=out.jsonl", "--out=out.xlsx", "--out=out.csv --report=out.html"]
)
def test_the_earlier_outputs_stay(workplace, docdater, dater_file, outputs):
    table = made_up.write_table(Path("in.csv"), [(n, "", "Baba") for n in range(100)])
    docdater("predict", dater_file, table, *outputs.split())
    before = {path: path.read_bytes() for path in workplace.glob("out.*")}
    arguments = "predict", dater_file, table, "--level=0.5", *outputs.split()
    assert f"{workplace}/out." in without_room(20_000, *arguments)
    assert "TMPDIR" in without_room(5000, *arguments)
    assert {path: path.read_bytes() for path in before} == before


def test_a_workbook_that_lacks_only_its_last_bytes_is_not_saved(workplace, docdater, dater_file):
    table = made_up.write_table(Path("in.csv"), [(n, "", "Baba") for n in range(100)])
    arguments = "predict", dater_file, table, "--out=out.xlsx"
    docdater(*arguments)
    with zipfile.ZipFile("out.xlsx") as workbook:
        largest = max(part.file_size for part in workbook.infolist())
    assert "out.xlsx: no room for its rows" in without_room(largest - 1, *arguments)


def test_a_dataset_or_the_cache_keeps_what_it_had(
    workplace, tiny_encoder, tiny_recogniser, empty_cache
):
    project = Project(workplace, tiny_encoder, tiny_recogniser)
    # The limit is on each file, and must leave room for MLflow's.
    limit = 2 * Path("mlflow.db").stat().st_size
    project.run("ingestion")
    project.run("embedding")
    before = project.load("embeddings").array.copy()
    embedding = [*project.command(**{"embedding.precision": "int8"}), "--pipeline=embedding"]
    repeats = limit // before[0].nbytes
    for sentences, full in ((["The baba."] * repeats, "data"), (_distinct(repeats), "sqlite")):
        made_up.write_table(project.corpus / "cross_genre.csv", [("x", "", " ".join(sentences))])
        project.run("ingestion")
        assert full in without_room(limit, *embedding, run=processes.run_forked)
        assert (project.load("embeddings").array == before).all()


def _distinct(count):
    return [f"The baba {number} today." for number in range(count)]


def test_prediction_needs_no_cache(workplace, docdater, dater, dater_file, empty_cache):
    empty_cache.write_text("a file where the folder should be")
    documents = made_up.documents(1001)
    done = docdater("predict", dater_file, made_up.write_table(workplace / "in.csv", documents))
    assert done.stderr.count("it must start again") == 1
    [last] = api.predict(dater, documents[-1:])
    assert done.stdout.splitlines()[-1].startswith(f"d1000,{last.year},")
