import platform
import tomllib

import pytest
from processes import CHECKOUT

from docdater.console import explain


def test_the_light_distribution_asks_for_nothing_that_the_full_one_does_not():
    full, light = (
        tomllib.loads((CHECKOUT / name).read_text())["project"]
        for name in ("pyproject.toml", "light/pyproject.toml")
    )
    assert set(light["dependencies"]) < set(full["dependencies"])
    for field in ("requires-python", "scripts", "license"):
        assert light[field] == full[field]


@pytest.mark.parametrize(
    ("machine", "module", "remedy"),
    [
        ("arm64", "torch.nn", "needs torch, which comes with the full docdater"),
        ("x86_64", "torch.nn", "models=baseline+ngram_svm+dater"),
        ("x86_64", "kedro", "needs kedro, which comes with the full docdater"),
    ],
)
def test_a_missing_library_has_a_remedy_that_works_on_that_mac(
    monkeypatch, machine, module, remedy
):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    monkeypatch.setattr(platform, "machine", lambda: machine)
    assert remedy in explain(ModuleNotFoundError(name=module))
