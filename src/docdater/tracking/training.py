"""The MLflow run of ``docdater train``."""

from dataclasses import asdict
from pathlib import Path

from docdater.dating.training import Training
from docdater.tracking.runs import Run
from docdater.tracking.settings import timeline_settings


def log_training(training: Training, folder: Path, name: str, began: float) -> Run:
    """Settings and figures only: no text and no id reaches the store."""
    model = training.model
    run = Run.start(folder, "train", name, began)
    run.log_parameters(
        {
            "model": model.name,
            "seed": model.seed,
            "language": model.featuriser.language,
            "mask_dates": model.featuriser.masks_dates,
            "reading": model.reading.model_dump(),
            "timeline": timeline_settings(model.timeline),
            **model.featuriser.used(),
            "options": model.model and model.model.options.model_dump(),
        }
    )
    figures = {"cross_validation": training.accuracy, "median_guess": training.median_guess}
    run.log_metrics(
        {"documents": training.documents, "suspects": len(training.suspects)}
        | {
            f"{metric}/{source}/year": value
            for source, accuracy in figures.items()
            for metric, value in (asdict(accuracy) if accuracy else {}).items()
            if isinstance(value, float)
        }
    )
    run.end()
    return run
