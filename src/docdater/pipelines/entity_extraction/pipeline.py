from kedro.pipeline import Node, Pipeline

from docdater.pipelines.entity_extraction import nodes
from docdater.pipelines.shared.pipeline import MAKE_RECIPE


def create_pipeline() -> Pipeline:
    return Pipeline(
        [
            MAKE_RECIPE,
            Node(
                nodes.find_entities,
                ["sentences", "recipe", "params:scheduler"],
                "entities",
                name="find_entities",
            ),
        ]
    )
