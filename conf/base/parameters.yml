corpus: ${globals:corpus}
corpus_root: null  # A local copy of the corpus.
language: en
timeline:
  first: 1945
  last: 2026
  periods: [1945, 1961, 1977, 1993, 2009]  # Each period's first year.
  spans_from: null  # A year in which a five-year span starts; by default the first.
mask_dates: false  # Blank out full dates written in the texts.
evidence:  # What dater weighs beside the text; see docs/evidence.md.
  use: []  # Columns such as the correspondent. On the command line: evidence.use=sender+place
  clues: []  # Columns that hold a date, such as a postmark.

# The models that do any work. On the command line: --params models=baseline+dater
models: [baseline, ngram_svm, hierarchical, dater]
seed: 0
use_winner: false  # Take features and architecture from the winner of model_selection.
scheduler: null  # A Dask scheduler, such as tcp://127.0.0.1:8786; see docs/scale.md.

tracking:
  run_name: null  # By default, the pipeline's name.
  served_model: null  # The model to register in MLflow; by default the last of `models`.
