"""docs/api.md lists the public names. Each must import, and explain its parameters."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[1] / "docs/api.md"
ROWS = re.findall(r"^\| `(docdater[\w.]*)` \|([^|]+)\|", PAGE.read_text("utf-8"), re.MULTILINE)
NAMES = [(module, name) for module, names in ROWS for name in re.findall(r"`(\w+)`", names)]


def test_the_page_lists_every_name_that_a_module_declares_public():
    source = PAGE.parents[1] / "src"
    for path in source.rglob("*.py"):
        if declared := re.search(r"^__all__ = \[(.*?)\]", path.read_text("utf-8"), re.M | re.S):
            module = ".".join(path.relative_to(source).with_suffix("").parts)
            listed = {name for own, name in NAMES if own == module.removesuffix(".__init__")}
            assert set(re.findall(r"\w+", declared[1])) <= listed, module


@pytest.mark.parametrize(("module", "name"), NAMES)
def test_a_public_name_imports_and_explains_its_parameters(module, name):
    public = getattr(import_module(module), name)
    if not inspect.isclass(public) and not inspect.isfunction(inspect.unwrap(public)):
        return  # A constant or a type's other name has no docstring of its own.
    assert public.__doc__
    assert not public.__doc__.startswith(f"{name}(")
    if not (isinstance(public, type) and issubclass(public, Exception)):
        explained = re.findall(r"^\s*(\w+):|``(\w+)``", public.__doc__, re.MULTILINE)
        assert set(inspect.signature(public).parameters) <= {"".join(own) for own in explained}
