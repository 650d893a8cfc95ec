"""A small project of invented letters, of which the later ones have lost their dates."""

import io
import shutil
import zipfile
from functools import cache

import made_up
import made_up_letters

from docdater.review import decisions, listing, uploads
from docdater.review.choices import TrainingChoices
from docdater.review.learning import Learner
from docdater.review.progress import quietly
from docdater.review.project import Project
from docdater.review.reading import read_sources

COLUMNS = ("sender", "recipient")
CHOICES = TrainingChoices(use=COLUMNS)
DATED = made_up_letters.letters(150)
OPEN = made_up_letters.letters(80, seed=1, prefix="U", with_year=False)
LETTERS = (*DATED, *made_up_letters.undated(OPEN))
TRUTH = {one.id: one.date.not_before for one in OPEN}


def write_letters(path, letters=LETTERS):
    rows = made_up_letters.rows(letters, COLUMNS)
    return made_up.write_table(path, rows, ("id", "date", "text", *COLUMNS))


def read(project, choices=None):
    """How the sources were read."""
    read_sources(project, choices, quietly)
    return project.setting("read")


def untrained(folder):
    project = Project.open(folder)
    write_letters(project.sources / "letters.csv")
    read(project)
    return project


def trained(folder, tmp_path_factory):
    """A copy, as a user may make one."""
    return Project.open(shutil.copytree(_trained(tmp_path_factory.getbasetemp()), folder))


@cache
def _trained(base):
    project = untrained(base / "trained project")
    Learner(project).train(CHOICES)
    return project.folder


def rows(project, **query):
    """The table's rows by id, in its order."""
    with project.reading() as database:
        return {
            row["id"]: dict(row) for row in listing.select(database, listing.Query(**query), "*")
        }


def decide(project, id_, date=None, **more):
    """By default its true date. The result is the number of the act."""
    with project.reading() as database:
        revision = decisions.revision_of(database, id_)
    given = {"revision": revision, "date": str(TRUTH[id_]) if date is None else date}
    request = decisions.Request(**{"id": id_, "resp": "Editor"} | given | more)
    return decisions.decide(project, request)["act"]


def add(project, name, content, folder=None):
    content = content.encode() if isinstance(content, str) else content
    uploads.check_upload(project, name, len(content))
    with uploads.scratch_file(project, name) as path:
        path.write_bytes(content)
        uploads.add_upload(project, name, path, folder)


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
