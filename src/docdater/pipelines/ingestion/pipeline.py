from kedro.pipeline import Node, Pipeline

from docdater.pipelines.ingestion import nodes
from docdater.pipelines.shared.pipeline import READ_PARAMETERS


def create_pipeline() -> Pipeline:
    return Pipeline(
        [
            READ_PARAMETERS,
            Node(
                nodes.read_documents,
                ["base_recipe", "params:ingestion", "params:corpus_root", "catalog_tables"],
                "raw_documents",
                name="read_documents",
            ),
            Node(
                nodes.hold_out_validation,
                ["raw_documents", "base_recipe", "params:ingestion"],
                "documents",
                name="hold_out_validation",
            ),
            Node(
                nodes.split_sentences,
                ["documents", "base_recipe", "params:ingestion"],
                "sentences",
                name="split_sentences",
            ),
            Node(
                nodes.plot_years,
                ["documents", "base_recipe"],
                "documents_per_year",
                name="plot_years",
            ),
        ]
    )
