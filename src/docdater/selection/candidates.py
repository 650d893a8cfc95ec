"""The study's grids, and the candidates that they spell out."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

from docdater.dating.recipe import Recipe
from docdater.features.encoders.source import EncoderSettings
from docdater.features.entities import EntitySettings
from docdater.features.pieces import AugmentationSettings
from docdater.models.hierarchical import HierarchicalOptions
from docdater.models.truncated_bert import BertOptions
from docdater.options import Settings, Words, parse_settings

Changes = dict[str, dict[str, Any]]
"""New values for some settings of some parts of a candidate."""

EMBEDDING_TIME = "embedding_time"


class Candidate(Settings):
    encoder: EncoderSettings = EncoderSettings()
    entities: EntitySettings = EntitySettings()
    augmentation: AugmentationSettings = AugmentationSettings()
    network: HierarchicalOptions = HierarchicalOptions()
    bert: BertOptions | None = None
    """Where given, truncated BERT stands in for all the rest."""

    @classmethod
    def of(cls, recipe: Recipe) -> Self:
        parts = recipe.model_dump(include={"encoder", "entities", "augmentation"})
        return cls(**parts, network=recipe.options.model_dump()["hierarchical"])

    def changed(self, changes: Changes, where: str = "") -> "Candidate":
        values = self.model_dump()
        for part, settings in changes.items():
            values[part] = (values.get(part) or {}) | settings
        return parse_settings(Candidate, values, where)

    def relevant(self) -> dict[str, Any]:
        """The settings that can change its result."""
        if self.bert:
            return {"bert": self.bert.model_dump()}
        unused = {
            "encoder": self.network.sentences == "none",
            "entities": not self.network.entities,
        }
        return self.model_dump(exclude={"bert", *(part for part in unused if unused[part])})

    def into(self, recipe: Recipe) -> Recipe:
        """The recipe with this architecture, and without the study's cap on epochs."""
        own = Candidate.of(recipe).network.model_dump(include={"max_epochs", "patience"})
        options = recipe.options.model_copy(
            update={"hierarchical": self.network.model_copy(update=own)}
        )
        parts = {name: getattr(self, name) for name in ("encoder", "entities", "augmentation")}
        return recipe.model_copy(update=parts | {"options": options})


class Grid(Settings):
    """Every combination of one entry from each axis, on top of ``fixed``."""

    fixed: Changes = Field(default_factory=dict)
    axes: dict[str, dict[str, Changes | None]]
    """By axis, then by label. An entry set to null is left out."""


class Entry(NamedTuple):
    table: str
    name: str
    candidate: Candidate


class StudySettings(Settings):
    tables: Words
    """Those that run."""
    seeds: Annotated[PositiveInt, Field(le=100)] = 3
    weights: dict[Literal["period", "five_years", "year"], NonNegativeFloat]
    timed_sentences: NonNegativeInt = 1024
    """The size of the sample that is timed; 0 takes every sentence."""
    first_sentences: PositiveInt | None = None
    """Read only so many sentences of each document, for a shorter study."""
    common: Changes = Field(default_factory=dict)
    grids: dict[str, Grid]

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if unknown := [table for table in self.tables if table not in self.grids]:
            raise ValueError(
                f"there is no table '{unknown[0]}'; choose from {', '.join(self.grids)}"
            )
        list(self.entries(Candidate()))
        return self

    def entries(self, base: Candidate) -> Iterator[Entry]:
        base = base.changed(self.common, "common.")
        for table in self.tables:
            grid, where = self.grids[table], f"grids.{table}: "
            for chosen in product(*map(_present, grid.axes.values())):
                merged: Changes = {}
                for changes in (grid.fixed, *(changes for _, changes in chosen)):
                    merged |= {part: merged.get(part, {}) | changes[part] for part in changes}
                yield Entry(
                    table, ", ".join(label for label, _ in chosen), base.changed(merged, where)
                )


def _present(axis: Mapping[str, Changes | None]) -> list[tuple[str, Changes]]:
    return [(label, changes) for label, changes in axis.items() if changes is not None]
