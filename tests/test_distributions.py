import tomllib

from projects import CHECKOUT


def test_the_light_distribution_asks_for_nothing_that_the_full_one_does_not():
    full, light = (
        tomllib.loads((CHECKOUT / name).read_text())["project"]
        for name in ("pyproject.toml", "light/pyproject.toml")
    )
    assert set(light["dependencies"]) < set(full["dependencies"])
    for field in ("requires-python", "scripts", "license"):
        assert light[field] == full[field]
