"""The study's trials as nested MLflow runs."""

import json

import pandas as pd

from docdater.selection.candidates import Candidate
from docdater.tracking.runs import Run


def log_trials(parent: Run, trials: pd.DataFrame) -> None:
    for _, trial in trials.iterrows():
        values = trial.dropna().to_dict()
        labels = {name: values.pop(name) for name in ("table", "candidate")}
        name = f"{labels['table']}: {labels['candidate']}"
        if "seed" in values:
            labels["seed"] = int(values.pop("seed"))
            name += f", seed {labels['seed']}"
        run = parent.nested(name)
        asked = Candidate.model_validate_json(values.pop("settings")).relevant()
        run.log_parameters(labels | asked | json.loads(values.pop("used", "{}")))
        reason = values.pop("reason", None)
        run.tag({"not_measured": reason} if reason else {})
        run.log_metrics(values)
        run.end("FAILED" if reason else "FINISHED", values.get("seconds", 0))
