prediction:
  inputs: []  # Tables, folders or zips to date.
  labels: null  # An inventory with known bounds.
  model: dater
  level: 0.9
  adapt: false
  precision: year  # Or day.
  facts: null  # A table of known facts.
