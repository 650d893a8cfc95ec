# Everything that one pipeline hands to another is versioned and written atomically.
# An optional dataset is one that a run skips when no chosen model needs it.
_corpus: ${runtime_params:corpus,${globals:corpus}}

raw_documents:
  type: MemoryDataset
  copy_mode: assign
  metadata: {kedro-viz: {layer: raw}}

documents:
  type: docdater.datasets.kinds.ArtefactDataset
  filepath: data/02_intermediate/${_corpus}/documents
  versioned: true
  made_by: ingestion
  metadata: {kedro-viz: {layer: intermediate}}

sentences:
  type: docdater.datasets.kinds.ArtefactDataset
  filepath: data/03_primary/${_corpus}/sentences
  versioned: true
  made_by: ingestion
  metadata: {kedro-viz: {layer: primary}}

pieces:
  type: docdater.datasets.kinds.ArtefactDataset
  filepath: data/04_feature/${_corpus}/pieces
  versioned: true
  made_by: augmentation
  optional: true
  metadata: {kedro-viz: {layer: feature}}

embeddings:
  type: docdater.datasets.kinds.ArtefactDataset
  filepath: data/04_feature/${_corpus}/embeddings
  versioned: true
  made_by: embedding
  optional: true
  metadata: {kedro-viz: {layer: feature}}

entities:
  type: docdater.datasets.kinds.ArtefactDataset
  filepath: data/04_feature/${_corpus}/entities
  versioned: true
  made_by: entity_extraction
  optional: true
  metadata: {kedro-viz: {layer: feature}}

joined_corpus:
  type: MemoryDataset
  copy_mode: assign
  metadata: {kedro-viz: {layer: model_input}}

"{model}.validation_model":
  type: docdater.datasets.kinds.ModelDataset
  filepath: data/06_models/${_corpus}/{model}_validation.docdater
  versioned: true
  made_by: final_training
  optional: true
  metadata: {kedro-viz: {layer: models}}

"{model}.model":
  type: docdater.datasets.kinds.ModelDataset
  filepath: data/06_models/${_corpus}/{model}.docdater
  versioned: true
  made_by: final_training
  optional: true
  metadata: {kedro-viz: {layer: models}}

"{model}.predictions":
  type: MemoryDataset
  copy_mode: assign
  metadata: {kedro-viz: {layer: model_output}}

"{model}.{test_set}_submission":
  type: docdater.datasets.kinds.TextDataset
  filepath: data/07_model_output/${_corpus}/{model}/{test_set}.tsv
  versioned: true
  metadata: {kedro-viz: {layer: model_output}}

predictions:
  type: docdater.datasets.kinds.ArtefactDataset
  filepath: data/07_model_output/${_corpus}/predictions
  versioned: true
  made_by: evaluation
  metadata: {kedro-viz: {layer: model_output}}

scores:
  type: docdater.datasets.kinds.CSVDataset
  filepath: data/08_reporting/${_corpus}/scores.csv
  versioned: true
  made_by: evaluation
  metadata: {kedro-viz: {layer: reporting}}

class_scores:
  type: docdater.datasets.kinds.CSVDataset
  filepath: data/08_reporting/${_corpus}/class_scores.csv
  versioned: true
  made_by: evaluation
  metadata: {kedro-viz: {layer: reporting}}

summary:
  type: docdater.datasets.kinds.TextDataset
  filepath: data/08_reporting/${_corpus}/summary.md
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

documents_per_year:
  type: docdater.datasets.kinds.FigureDataset
  filepath: data/08_reporting/${_corpus}/documents_per_year.png
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

class_distribution:
  type: docdater.datasets.kinds.FigureDataset
  filepath: data/08_reporting/${_corpus}/class_distribution.png
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

calibration:
  type: docdater.datasets.kinds.FigureDataset
  filepath: data/08_reporting/${_corpus}/calibration.png
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

error_by_length:
  type: docdater.datasets.kinds.FigureDataset
  filepath: data/08_reporting/${_corpus}/error_by_length.png
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

"{model}.confusion_matrices":
  type: docdater.datasets.kinds.FigureDataset
  filepath: data/08_reporting/${_corpus}/{model}_confusion.png
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

new_documents:
  type: MemoryDataset
  copy_mode: assign
  metadata: {kedro-viz: {layer: raw}}

chosen_model:
  type: MemoryDataset
  copy_mode: assign

answers:
  type: MemoryDataset
  copy_mode: assign

dates:
  type: docdater.datasets.kinds.TextDataset
  filepath: data/07_model_output/${_corpus}/dates.csv
  versioned: true
  metadata: {kedro-viz: {layer: model_output}}

report:
  type: docdater.datasets.kinds.TextDataset
  filepath: data/08_reporting/${_corpus}/report.html
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

study_data:
  type: MemoryDataset
  copy_mode: assign

trials:
  type: docdater.datasets.kinds.ArtefactDataset
  filepath: data/05_model_input/${_corpus}/trials
  versioned: true
  made_by: model_selection

winner:
  type: docdater.datasets.kinds.ArtefactDataset
  filepath: data/05_model_input/${_corpus}/winner
  versioned: true
  made_by: model_selection
  optional: true

study:
  type: docdater.datasets.kinds.TextDataset
  filepath: data/08_reporting/${_corpus}/study.md
  versioned: true
