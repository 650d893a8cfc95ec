prediction:
  inputs: []  # Tables, folders or zips to date.
  labels: null  # An inventory with known bounds.
  model: dater
  level: 0.9
  adapt: false
  precision: year  # Or day.
  facts: null  # A table of known facts.
  registers: []  # People, events or whereabouts, in TEI or a table.
  together: false  # Whether the documents inform each other.
  footnote_language: null  # en, de, fr or it; by default that of the texts.
