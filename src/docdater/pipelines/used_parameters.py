"""The parameters that a run really used, for MLflow."""

from collections.abc import Mapping, Sequence
from typing import Any

from docdater.datasets.artefact import Artefact
from docdater.dating.recipe import Recipe
from docdater.pipelines.evaluation.nodes import ADAPTED
from docdater.pipelines.parameters import Parameters
from docdater.tracking.settings import timeline_settings

_BULKY = {"evaluation": {"published"}, "model_selection": {"grids"}}
_FOR_FEATURES = {
    "embeddings": "embedding",
    "entities": "entity_extraction",
    "pieces": "augmentation",
}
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

    def of_model(self, name: str) -> dict[str, Any]:
        """Those that can change that model's scores."""
        name, values = name.removesuffix(ADAPTED), self._values
        needs = self._recipe.build(name).needs if self._recipe else frozenset()
        unused = {"models", "model_selection", "prediction", "tracking"}
        unused |= {part for feature, part in _FOR_FEATURES.items() if feature not in needs}
        own = {"final_training": {name: values["final_training"][name]}}
        return {part: value for part, value in values.items() if part not in unused} | own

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
