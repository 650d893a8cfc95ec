from kedro.pipeline import Node, Pipeline

from docdater.pipelines.embedding import nodes
from docdater.pipelines.shared.pipeline import MAKE_RECIPE


def create_pipeline() -> Pipeline:
    return Pipeline(
        [
            MAKE_RECIPE,
            Node(
                nodes.embed_sentences,
                ["sentences", "recipe", "params:scheduler"],
                "embeddings",
                name="embed_sentences",
            ),
        ]
    )
