"""The parameters that a run really used, for MLflow."""

from collections.abc import Mapping, Sequence
from typing import Any

from docdater.datasets.artefact import Artefact
from docdater.dating.recipe import Recipe
from docdater.pipelines.parameters import Parameters
from docdater.tracking.settings import timeline_settings

_BULKY = {"evaluation": {"published"}, "model_selection": {"grids"}}
_FROM_RECIPE = {
    "augmentation": "augmentation",
    "embedding": "encoder",
    "entity_extraction": "entities",
    "final_training": "options",
}
"""The study's winner can replace these, and MLflow takes each parameter only once."""


class UsedParameters:
    def __init__(self, parameters: Parameters, pipelines: Sequence[str]) -> None:
        self.run_name = parameters.tracking.run_name or "+".join(pipelines)
        self.served_model = parameters.tracking.served_model or parameters.models[-1]
        self._values = parameters.model_dump(mode="json", exclude=_BULKY) | {
            "timeline": timeline_settings(parameters.timeline),
            "tracking": {"run_name": self.run_name, "served_model": self.served_model},
        }
        self._recipe: Recipe | None = None

    def from_the_start(self) -> dict[str, Any]:
        return {name: value for name, value in self._values.items() if name not in _FROM_RECIPE}

    def in_the_end(self) -> dict[str, Any]:
        return self._values

    def take_from(self, datasets: Mapping[str, Any]) -> None:
        """Learn from datasets that the run has made or loaded."""
        if "recipe" in datasets:
            self._recipe = recipe = datasets["recipe"]
            chosen = recipe.model_dump(mode="json")
            self._values |= {name: chosen[part] for name, part in _FROM_RECIPE.items()}
        if made := self._needed("embeddings", datasets):
            precision = made.made_from["weights"].split()[-1]
            self._values["embedding"] = made.details["encoder"] | {"precision": precision}
        if made := self._needed("entities", datasets):
            self._values["entity_extraction"]["model"] = made.details["entities"]["model"]

    def _needed(self, name: str, datasets: Mapping[str, Any]) -> Artefact | None:
        made = datasets.get(name)
        needed = isinstance(made, Artefact) and self._recipe and self._recipe.needs(name)
        return made if needed else None
