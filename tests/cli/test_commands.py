import csv
import io
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import made_up
import openpyxl
import pytest
from processes import CHECKOUT

TEXT = made_up.documents(20)[19].text
HEADER = "id,year,earliest,latest,period,five_years,edtf,warning"


@pytest.fixture
def table(workplace):
    rows = [("007", "ante 1925", TEXT, "=2+2"), ("=1+1", "", TEXT, "-5"), ("blank", "", "", "")]
    return made_up.write_table(workplace / "in.csv", rows, ("id", "Year", "text", "note"))


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def loaded_by(*arguments):
    script = (
        "import sys; from docdater.cli import main; main(sys.argv[1:], standalone_mode=False); "
        "print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return set(subprocess.check_output(command, text=True).splitlines()[-1].split())


def test_inspect_shows_what_was_understood(docdater, table):
    result = docdater("inspect", table)
    assert result.stdout.splitlines()[:2] == [
        "id,earliest,latest,words",
        f"007,,1925,{len(TEXT.split())}",
    ]
    assert "date from 'Year'" in result.stderr
    assert "1 document without text: 'blank'" in result.stderr
    assert rows_of(docdater("inspect", table, "--text").stdout)[0]["text"] == TEXT


def test_inspect_and_predict_load_no_heavy_library(table, dater_file):
    heavy = {"torch", "tensorflow", "spacy", "mlflow", "kedro", "pandas", "sklearn", "nltk"}
    assert not loaded_by("inspect", table) & (heavy | {"scipy"})
    assert not loaded_by("predict", dater_file, table) & heavy


def test_predict_prints_csv_in_which_formulas_stay_text(docdater, table, dater_file):
    printed = docdater("predict", dater_file, table, "--keep").stdout
    assert printed.splitlines()[0] == f"{HEADER},inventory_Year,note"
    first, second, blank = rows_of(printed)
    assert (first["id"], first["inventory_Year"], first["note"]) == ("007", "ante 1925", "'=2+2")
    assert (second["id"], second["note"]) == ("'=1+1", "-5")
    assert (blank["year"], blank["warning"]) == ("", "the text is empty")


def test_a_workbook_holds_text_as_text_and_years_as_numbers(docdater, table, dater_file):
    docdater("predict", dater_file, table, "--out", "out.XLSX")
    sheet = openpyxl.load_workbook("out.XLSX").active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:3]] == [
        ("007", "s"),
        ("=1+1", "s"),
    ]
    assert abs(sheet["B2"].value - 1920) <= 2


def test_json_lines_hold_the_whole_distribution(docdater, table, dater_file):
    docdater("predict", dater_file, table, "--out", "out.jsonl")
    first, second, blank = map(json.loads, Path("out.jsonl").read_text().splitlines())
    assert list(first["distribution"]) == [str(year) for year in range(1901, 1931)]
    assert sum(first["distribution"].values()) == pytest.approx(1)
    assert (first["distribution"]["1926"], second["id"], blank["distribution"]) == (0, "=1+1", None)


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.jsonl", "out.tsv"])
def test_every_output_can_be_scored(docdater, dater_file, workplace, name):
    gold = made_up.write_table(workplace / "gold.csv", made_up.documents(30, seed=3))
    docdater("predict", dater_file, gold, "--out", name)
    printed = docdater("score", gold, name, "--periods", "1901,1911,1921").stdout
    assert 0.8 < float(re.search(r"period +\| f1 +\| (\S+)", printed)[1]) <= 1
    assert 0 < float(re.search(r"mean_error +\| (\S+)", printed)[1]) < 2


def test_bad_rows_are_all_named_and_earlier_output_stays(docdater, dater_file, workplace):
    rows = [("a", "1910", TEXT), ("b", "12/03/23", TEXT), ("c", "see folder 12", TEXT)]
    bad = made_up.write_table(workplace / "bad.csv", rows)
    Path("out.csv").write_text("earlier")
    failed = docdater("predict", dater_file, bad, "--out", "out.csv", fails=True)
    assert re.findall(r"bad.csv, row (\d)", failed.stderr) == ["3", "4"]
    assert Path("out.csv").read_text() == "earlier"
    assert docdater("inspect", bad, fails=True).stdout == ""
    skipped = docdater("predict", dater_file, bad, "--skip-invalid")
    assert [row["id"] for row in rows_of(skipped.stdout)] == ["a"]
    assert skipped.stderr.count("Left out") == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("predict MODEL in.csv --out ./in.csv", "is an input"),
        ("predict MODEL in.csv --report MODEL", "is an input"),
        ("predict MODEL in.csv --out a.csv --report a.csv", "Two outputs"),
        ("predict MODEL in.csv --out a.doc", "Cannot tell a format"),
        ("predict MODEL in.csv --level 90", "between 0 and 1"),
        ("predict in.csv in.csv", "is not a docdater model"),
        ("predict nothing in.csv", "There is no model at nothing"),
        ("train in.csv --language it --out in.csv", "is an input"),
        ("train in.csv --language it --out mlflow.db", "exists and is not a model"),
        ("train in.csv --language it --out m --years 1901", "a first and a last year"),
        ("train in.csv --language it --out m --periods 1919,1901", "rising years"),
        ("run --pipeline=finale", "There is no pipeline 'finale'"),
        ("run --env=nowhere", "neither a folder"),
        ("sample .", "already exists"),
        ("schnitzler . . --out tables", "gives 0 usable texts"),
    ],
)
def test_a_mistake_is_named_and_harms_nothing(docdater, table, dater_file, arguments, message):
    before = table.read_bytes(), dater_file.read_bytes()
    words = [dater_file if word == "MODEL" else word for word in arguments.split()]
    if words[0] == "run" or "mlflow.db" in words:
        pytest.importorskip("kedro")
    failed = docdater(*words, fails=True)
    assert (message in failed.stderr, failed.stdout) == (True, "")
    assert (table.read_bytes(), dater_file.read_bytes()) == before


def test_the_tutorial_works_as_written(docdater, workplace):
    tutorial = (CHECKOUT / "docs/tutorial.md").read_text("utf-8").replace("\\\n", "")
    commands = [shlex.split(line) for line in re.findall(r"^docdater (.+)$", tutorial, re.M)]
    printed = {words[0]: docdater(*words).stdout for words in commands}
    assert list(printed) == ["sample", "inspect", "date", "score", "train", "predict"]
    assert "always the median year" in printed["train"]
    assert float(re.search(r"mean_error +\| (\S+)", printed["score"])[1]) < 8
    assert float(re.search(r"coverage +\| (\S+)", printed["score"])[1]) > 0.8
    assert "S-470" in Path("report.html").read_text("utf-8")
    mlflow = pytest.importorskip("mlflow")
    client = mlflow.MlflowClient(f"sqlite:///{workplace}/mlflow.db")
    [run] = client.search_runs([client.get_experiment_by_name("train").experiment_id])
    metrics = run.data.metrics
    assert metrics["mean_error/cross_validation/year"] < metrics["mean_error/median_guess/year"]


def test_clearing_the_cache_spares_other_files(docdater, empty_cache):
    (empty_cache / "embeddings").mkdir(parents=True)
    (empty_cache / "embeddings" / "entry").write_bytes(bytes(2_000_000))
    (empty_cache / "notes.txt").write_text("mine")
    assert re.search(r"embeddings +2.0 MB", docdater("cache").stdout)
    docdater("cache", "--clear")
    assert [path.name for path in empty_cache.iterdir()] == ["notes.txt"]
