from kedro.pipeline import Node, Pipeline

from docdater.pipelines.model_selection import nodes
from docdater.pipelines.shared.pipeline import READ_PARAMETERS


def create_pipeline() -> Pipeline:
    return Pipeline(
        [
            READ_PARAMETERS,
            Node(
                nodes.keep_training_documents,
                ["documents", "sentences", "base_recipe"],
                "study_data",
                name="keep_training_documents",
            ),
            Node(
                nodes.run_trials,
                ["study_data", "base_recipe", "params:model_selection", "params:scheduler"],
                "trials",
                name="run_trials",
            ),
            Node(
                nodes.choose_winner,
                ["trials", "params:model_selection"],
                ["winner", "study"],
                name="choose_winner",
            ),
        ]
    )
