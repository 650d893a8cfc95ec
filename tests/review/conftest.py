import pytest
import review_projects

from docdater.review.project import Project


@pytest.fixture
def empty(tmp_path):
    return Project.open(tmp_path / "empty")


@pytest.fixture
def untrained(tmp_path):
    return review_projects.untrained(tmp_path / "untrained")


@pytest.fixture
def trained(tmp_path, tmp_path_factory):
    return review_projects.trained(tmp_path / "trained", tmp_path_factory)
