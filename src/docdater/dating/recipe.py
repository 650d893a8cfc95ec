"""All the choices that go into training: features, augmentation and architecture."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator, BeforeValidator, Field, create_model

from docdater.chronology.days import Calendar
from docdater.chronology.timeline import Timeline
from docdater.corpus.document import Document
from docdater.corpus.reading.options import ReadOptions
from docdater.errors import SettingsError
from docdater.evidence.case import Case
from docdater.evidence.columns import check_columns
from docdater.evidence.source import EvidenceSettings
from docdater.features.encoders.source import EncoderSettings
from docdater.features.entities import EntitySettings
from docdater.features.pieces import AugmentationSettings
from docdater.models.base import CrossValidates, Model
from docdater.models.registry import MODELS
from docdater.options import Settings, split_words

_LANGUAGES = {
    "it": ("ita", "italian", "italiano"),
    "de": ("deu", "ger", "german", "deutsch"),
    "en": ("eng", "english"),
}


def _known(name: str) -> str:
    if name not in MODELS:
        raise ValueError(f"there is no model '{name}'; choose from {', '.join(MODELS)}")
    return name


def _language_code(language: str) -> str:
    """``IT``, ``it-CH``, ``ita`` and ``Italian`` all mean ``it``."""
    code = re.split(r"[-_]", language.strip().lower())[0]
    code = next((known for known, names in _LANGUAGES.items() if code in names), code)
    if not re.fullmatch(r"[a-z]{2,3}", code):
        raise ValueError(f"'{language}' is not a language code; give one such as it, de or en")
    return code


Language = Annotated[str, AfterValidator(_language_code)]
ModelName = Annotated[str, AfterValidator(_known)]
ModelNames = Annotated[tuple[ModelName, ...], BeforeValidator(split_words), Field(min_length=1)]

if TYPE_CHECKING:
    ModelOptions = Settings
else:
    ModelOptions = create_model(
        "ModelOptions",
        __base__=Settings,
        __module__=__name__,
        **{name: (model.Options, model.Options()) for name, model in MODELS.items()},
    )


class ModelReading(Settings):
    calendar: Calendar = "gregorian"
    fields: tuple[str, ...] = ()
    """``NAME=XPATH`` for each further field of TEI."""
    columns: tuple[str, ...] = ()
    """Those that serve as evidence."""

    def complete(self, options: ReadOptions) -> ReadOptions:
        """``options`` with the model's calendar and fields, for documents that it is to date."""
        if options.calendar not in (None, self.calendar):
            raise SettingsError(
                f"The model has learnt dates of the {self.calendar} calendar, not the "
                f"{options.calendar}. Leave out --calendar, or train with it."
            )
        return replace(options, calendar=self.calendar, fields=(*self.fields, *options.fields))


class Recipe(Settings):
    language: Language
    timeline: Timeline
    limited: bool = True
    """Whether the user has set the timeline, so that no answer may leave it."""
    models: ModelNames = ("dater",)
    seed: int = Field(0, ge=0, lt=2**32)
    mask_dates: bool = False
    augmentation: AugmentationSettings = AugmentationSettings()
    encoder: EncoderSettings = EncoderSettings()
    entities: EntitySettings = EntitySettings()
    options: ModelOptions = ModelOptions()
    calendar: Calendar = "gregorian"
    fields: tuple[str, ...] = ()
    evidence: EvidenceSettings = EvidenceSettings()

    @property
    def reading(self) -> ModelReading:
        columns = self.evidence.use + self.evidence.clues
        return ModelReading(calendar=self.calendar, fields=self.fields, columns=columns)

    def check_evidence(
        self, documents: Sequence[Document], with_clues: Sequence[Document] = ()
    ) -> tuple[str, ...]:
        """The columns that serve as evidence. Those that cannot are refused before any work.

        A clue needs no dated document, so it may stand in those of ``with_clues`` alone.
        """
        weighs = any(isinstance(self.build(name), CrossValidates) for name in self.models)
        if self.reading.columns and not weighs:
            raise SettingsError(f"The model {self.models[0]} cannot use columns; dater can.")
        cases = list(map(Case, documents))
        check_columns(cases, list(map(Case, with_clues)) or cases, self.evidence)
        return self.reading.columns

    def build(self, name: str) -> Model:
        """An untrained model."""
        return MODELS[name](self.timeline, getattr(self.options, name), self.seed)

    def needs(self, feature: str) -> bool:
        return any(feature in self.build(name).needs for name in self.models)
