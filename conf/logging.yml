# Our messages alone. Set kedro to INFO to see every load, save and node.
version: 1
disable_existing_loggers: false
handlers:
  console:
    class: logging.StreamHandler
    stream: ext://sys.stderr
loggers:
  kedro:
    level: CRITICAL  # Its errors repeat the one that ends the run.
  docdater:
    level: INFO
    propagate: true
root:
  level: ERROR
  handlers: [console]
