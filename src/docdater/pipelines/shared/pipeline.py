from collections.abc import Callable
from functools import wraps
from typing import Any

from kedro.pipeline import Node, Pipeline

from docdater.pipelines.shared.nodes import join_features, make_recipe, read_parameters

# Kedro keeps one copy of a node that several pipelines share.
READ_PARAMETERS = Node(
    read_parameters,
    {
        "language": "params:language",
        "timeline": "params:timeline",
        "models": "params:models",
        "seed": "params:seed",
        "mask_dates": "params:mask_dates",
        "augmentation": "params:augmentation",
        "encoder": "params:embedding",
        "entities": "params:entity_extraction",
        "options": "params:final_training",
        "evidence": "params:evidence",
        "ingestion": "params:ingestion",
    },
    "base_recipe",
    name="read_parameters",
)
# Ingestion and the study use the base recipe alone, or the graph would have a cycle.
MAKE_RECIPE = Pipeline(
    [
        READ_PARAMETERS,
        Node(
            make_recipe,
            ["base_recipe", "winner", "params:use_winner"],
            "recipe",
            name="make_recipe",
        ),
    ]
)
JOIN_FEATURES = Node(
    join_features,
    ["recipe", "documents", "sentences", "pieces", "embeddings", "entities"],
    "joined_corpus",
    name="join_features",
)


def bound(function: Callable[..., Any], **arguments: Any) -> Callable[..., Any]:
    """Like a partial, whose code Kedro-Viz would not show."""

    @wraps(function)
    def with_arguments(*inputs: Any) -> Any:
        return function(*inputs, **arguments)

    return with_arguments
