"""docs/api.md lists the public names. Each must import, and explain its parameters."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

from docdater import api

PAGE = Path(__file__).parents[1] / "docs/api.md"
ROWS = re.findall(r"^\| `(docdater[\w.]*)` \|([^|]+)\|", PAGE.read_text("utf-8"), re.MULTILINE)
NAMES = [(module, name) for module, names in ROWS for name in re.findall(r"`(\w+)`", names)]


def test_the_page_lists_all_of_the_api():
    assert {name for module, name in NAMES if module == "docdater.api"} == set(api.__all__)


@pytest.mark.parametrize(("module", "name"), NAMES)
def test_a_public_name_imports_and_explains_its_parameters(module, name):
    public = getattr(import_module(module), name)
    assert public.__doc__
    assert not public.__doc__.startswith(f"{name}(")
    if not (isinstance(public, type) and issubclass(public, Exception)):
        explained = re.findall(r"^\s*(\w+):|``(\w+)``", public.__doc__, re.MULTILINE)
        assert set(inspect.signature(public).parameters) <= {"".join(own) for own in explained}
