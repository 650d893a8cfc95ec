corpus_root: corpus
timeline: {first: 1901, last: 1930, periods: [1901, 1911, 1921]}
ingestion:
  source:
    reader: files
    sets: {train: train.csv, same_genre: same_genre.csv}
augmentation: {max_sentences: 2}
final_training:
  hierarchical: {attention_heads: 1, feed_forward: 2, width: 8, learning_rate: 0.02, max_epochs: 8}
model_selection: {tables: [entities], seeds: 1}
evaluation: {bootstrap_samples: 20}
prediction: {inputs: corpus/same_genre.csv}
