import sqlite3
from contextlib import closing

import made_up
import pandas as pd
import pytest
import yaml

from docdater import api
from docdater.api import Document, Interval
from docdater.errors import DocdaterError

SETS = ("cross_genre", "cross_genre_dev", "same_genre", "train")
SOURCE = {"source": {"reader": "catalog", "sets": {name: f"{name}_rows" for name in SETS}}}


@pytest.fixture
def database(project):
    """The project's corpus in SQLite, with a query in the catalog for each set."""
    path = project.folder / "archive.db"
    catalog = {
        f"{name}_rows": {
            "type": "pandas.SQLQueryDataset",
            "sql": f"SELECT id, date, text FROM letters WHERE part = '{name}'",
            "credentials": "archive",
        }
        for name in SETS
    }
    (project.env / "catalog.yml").write_text(yaml.safe_dump(catalog))
    (project.env / "credentials.yml").write_text(f"archive: {{con: 'sqlite:///{path}'}}")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        tables = [pd.read_csv(project.corpus / f"{name}.csv").assign(part=name) for name in SETS]
        pd.concat(tables).to_sql("letters", connection)
        yield connection


def test_a_query_gives_the_documents_that_the_files_give(project, database):
    # pandas reads a column of years with a gap as floats.
    database.execute("INSERT INTO letters (id, text, part) VALUES ('new', 'No date.', 'train')")
    project.run("ingestion")
    from_files = project.load("documents").table
    project.run(ingestion=SOURCE)
    assert len(project.versions("documents")) == 2
    pd.testing.assert_frame_equal(project.load("documents").table, from_files)
    assert project.load("scores").query("task == 'period' and metric == 'f1'")["value"].min() > 0.8


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            "UPDATE letters SET date = 'late' WHERE id = 'train2'",
            "catalog's train_rows, row 3.*late",
        ),
        (
            "UPDATE letters SET date = 1850 WHERE id = 'same_genre2'",
            "catalog's same_genre_rows, row 3.*outside",
        ),
        ("DELETE FROM letters WHERE part = 'same_genre'", "same_genre_rows loads no rows"),
    ],
)
def test_a_mistake_names_the_entry_and_the_row(project, database, change, message):
    database.execute(change)
    with pytest.raises(DocdaterError, match=message):
        project.run(ingestion=SOURCE)


def test_an_entry_that_the_catalog_lacks_is_named(project):
    with pytest.raises(DocdaterError, match="'cross_genre_rows', which is not in the catalog"):
        project.run(ingestion=SOURCE)


def test_training_documents_are_admitted_as_the_api_admits_them(project):
    unfit = [
        Document("blank", " ", Interval(1910, 1910)),
        Document("old", "A.", Interval(1850, 1850)),
    ]
    documents = [*made_up.documents(150, prefix="train"), *unfit]
    made_up.write_table(project.corpus / "train.csv", documents)
    project.run("ingestion")
    table = project.load("documents").table.query("set in ('train', 'validation')")
    model = api.train(documents, language="en", years=(1901, 1930)).model
    assert table["id"].tolist() == [one.id for one in model.training_documents()]
