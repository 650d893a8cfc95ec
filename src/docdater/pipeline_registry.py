"""The product's pipelines. They are listed by hand: Kedro's discovery breaks a composite."""

from kedro.pipeline import Pipeline

from docdater.pipelines.augmentation import pipeline as augmentation
from docdater.pipelines.embedding import pipeline as embedding
from docdater.pipelines.entity_extraction import pipeline as entity_extraction
from docdater.pipelines.evaluation import pipeline as evaluation
from docdater.pipelines.final_training import pipeline as final_training
from docdater.pipelines.ingestion import pipeline as ingestion
from docdater.pipelines.model_selection import pipeline as model_selection
from docdater.pipelines.prediction import pipeline as prediction


def register_pipelines() -> dict[str, Pipeline]:
    steps = {
        "ingestion": ingestion.create_pipeline(),
        "augmentation": augmentation.create_pipeline(),
        "embedding": embedding.create_pipeline(),
        "entity_extraction": entity_extraction.create_pipeline(),
        "final_training": final_training.create_pipeline(),
        "evaluation": evaluation.create_pipeline(),
    }
    # Tags name the stages in Kedro-Viz. Namespaces would rename the nodes that `kedro run` takes.
    final = Pipeline(
        node.tag([name for name, step in steps.items() if node in step.nodes])
        for node in sum(steps.values(), Pipeline([])).nodes
    )
    return {
        "__default__": final,
        "final": final,
        **steps,
        "model_selection": model_selection.create_pipeline(),
        "prediction": prediction.create_pipeline(),
    }
