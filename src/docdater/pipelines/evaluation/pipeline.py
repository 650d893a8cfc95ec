from kedro.pipeline import Node, Pipeline

from docdater.corpus.documents import SCORED_SETS
from docdater.models.base import Adapts
from docdater.models.registry import MODELS
from docdater.pipelines.evaluation import nodes
from docdater.pipelines.shared.pipeline import JOIN_FEATURES, MAKE_RECIPE, bound


def create_pipeline() -> Pipeline:
    adaptable = [name for name, model in MODELS.items() if issubclass(model, Adapts)]
    names = [*MODELS, *(name + nodes.ADAPTED for name in adaptable)]
    return Pipeline(
        [
            MAKE_RECIPE,
            JOIN_FEATURES,
            *map(_answer, names),
            Node(
                nodes.gather_predictions,
                ["joined_corpus", "recipe", *(f"{name}.predictions" for name in names)],
                "predictions",
                name="gather_predictions",
            ),
            Node(
                nodes.score,
                ["predictions", "recipe", "params:evaluation"],
                ["scores", "class_scores"],
                name="score",
            ),
            Node(
                nodes.plot_errors,
                ["predictions", "recipe"],
                ["calibration", "error_by_length"],
                name="plot_errors",
            ),
            Node(
                nodes.write_summary,
                ["scores", "predictions", "recipe", "params:evaluation"],
                "summary",
                name="write_summary",
            ),
        ]
    )


def _answer(name: str) -> Pipeline:
    model = name.removesuffix(nodes.ADAPTED)
    submissions = [f"{test_set}_submission" for test_set in SCORED_SETS]
    return Pipeline(
        [
            Node(
                bound(nodes.predict, name=name),
                ["joined_corpus", "recipe", "validation_model", "model", "params:evaluation"],
                "predictions",
                name="predict",
            ),
            Node(
                nodes.write_submissions,
                ["predictions", "recipe"],
                submissions,
                name="write_submissions",
            ),
            # Kedro-Viz folds away only those datasets of a namespace that it also reads.
            Node(
                bound(nodes.count_submissions, name=name),
                submissions,
                None,
                name="count_submissions",
            ),
            Node(
                nodes.plot_confusions,
                ["predictions", "recipe"],
                "confusion_matrices",
                name="plot_confusions",
            ),
        ],
        namespace=name,
        inputs={
            "joined_corpus": "joined_corpus",
            "recipe": "recipe",
            "validation_model": f"{model}.validation_model",
            "model": f"{model}.model",
        },
        parameters={"evaluation"},
    )
