"""Every parameter of the project, so that a misspelt one stops a run before it starts."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PositiveInt

from docdater.chronology.timeline import Timeline
from docdater.corpus.reading.options import ReadOptions
from docdater.corpus.sources import SourceSettings
from docdater.dating.answers import Precision
from docdater.dating.recipe import Language, ModelName, ModelNames, ModelOptions
from docdater.evidence.source import EvidenceSettings
from docdater.features.encoders.source import EncoderSettings
from docdater.features.entities import EntitySettings
from docdater.features.pieces import AugmentationSettings
from docdater.features.sentences import SentenceSettings
from docdater.options import Settings
from docdater.reporting.summary import Published
from docdater.selection.candidates import StudySettings


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Level = Annotated[float, Field(gt=0, lt=1)]


class IngestionParameters(Settings):
    source: SourceSettings
    validation_share: Level = 0.2
    split_seed: int = Field(0, ge=0)
    sentences: SentenceSettings = SentenceSettings()


class EvaluationParameters(Settings):
    development_only: bool = False
    adapt: bool = False
    level: Level = 0.9
    bootstrap_samples: PositiveInt = 1000
    published: Published = Field(default_factory=dict)


class PredictionParameters(Settings):
    inputs: Annotated[tuple[Path, ...], BeforeValidator(_listed)] = ()
    labels: Path | list[Path] | None = None
    options: ReadOptions = ReadOptions()
    model: ModelName = "dater"
    level: Level = 0.9
    adapt: bool = False
    precision: Precision = "year"
    facts: Path | None = None
    registers: Annotated[tuple[Path, ...], BeforeValidator(_listed)] = ()
    together: bool = False
    footnote_language: str | None = None


class TrackingParameters(Settings):
    run_name: str | None = None
    served_model: ModelName | None = None


class Parameters(Settings):
    corpus: str = Field(pattern=r"^\w[\w-]*$")
    corpus_root: Path | None
    language: Language
    timeline: Timeline
    mask_dates: bool
    models: ModelNames
    seed: int = Field(ge=0, lt=2**32)
    use_winner: bool
    scheduler: str | None = None
    evidence: EvidenceSettings = EvidenceSettings()
    ingestion: IngestionParameters
    augmentation: AugmentationSettings
    embedding: EncoderSettings
    entity_extraction: EntitySettings
    model_selection: StudySettings
    final_training: ModelOptions
    evaluation: EvaluationParameters
    prediction: PredictionParameters
    tracking: TrackingParameters
