from kedro.pipeline import Node, Pipeline

from docdater.models.registry import MODELS
from docdater.pipelines.prediction import nodes


def create_pipeline() -> Pipeline:
    saved = {name: f"{name}.model" for name in MODELS}
    return Pipeline(
        [
            Node(
                nodes.read_new_documents,
                ["params:prediction", "chosen_model"],
                "new_documents",
                name="read_new_documents",
            ),
            Node(
                nodes.choose_model,
                {"parameters": "params:prediction", **saved},
                "chosen_model",
                name="choose_model",
            ),
            Node(
                nodes.date_new_documents,
                ["chosen_model", "new_documents", "params:prediction", "params:scheduler"],
                "answers",
                name="date_new_documents",
            ),
            Node(
                nodes.write_dates,
                ["chosen_model", "answers", "params:prediction"],
                "dates",
                name="write_dates",
            ),
            Node(
                nodes.write_report,
                ["chosen_model", "answers", "params:prediction"],
                "report",
                name="write_report",
            ),
        ]
    )
