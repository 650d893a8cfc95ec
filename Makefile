ifeq ($(OS),Windows_NT)
PYTHON ?= python
SCRIPTS := Scripts
else
PYTHON ?= python3
SCRIPTS := bin
endif
BIN := .venv/$(SCRIPTS)
INSTALLED := .venv/installed

export KEDRO_DISABLE_TELEMETRY := true
export MLFLOW_DISABLE_TELEMETRY := true
# The UI would otherwise start several workers that no run here uses.
export MLFLOW_SERVER_ENABLE_JOB_EXECUTION := false
MLFLOW_TRACKING_URI ?= sqlite:///mlflow.db

.PHONY: run app test test-faults check-pages lint viz ui install

# ARGS goes to the command: make run ARGS="--env=dadoeval"
run: $(INSTALLED)
	$(BIN)/kedro run --pipeline=final $(ARGS)

app:
	$(PYTHON) light/start.py $(ARGS)

# These start, kill and starve real processes.
FAULT_TESTS := tests/faults tests/cluster

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses auto --dist loadgroup --no-loadscope-reorder $(addprefix --ignore=,$(FAULT_TESTS)) $(ARGS)

test-faults: $(INSTALLED)
	$(BIN)/pytest $(FAULT_TESTS) $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The front end's linter and the tests of its logic. These alone need Node.js.
check-pages: node_modules
	npm run --silent lint
	npm test --silent

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

viz: $(INSTALLED)
	PATH="$$PWD/$(BIN):$$PATH" kedro viz run --host 127.0.0.1 $(ARGS)

ui: $(INSTALLED)
	@MLFLOW_TRACKING_URI="$(MLFLOW_TRACKING_URI)" $(BIN)/python -m docdater.tracking.pages $(ARGS)
	$(BIN)/mlflow ui --host 127.0.0.1 --workers 1 --backend-store-uri "$(MLFLOW_TRACKING_URI)" $(ARGS)

install: $(INSTALLED)

# pip and not uv, which would pass over a CPU build of torch that the machine offers.
# Compiling apart uses every core; a few packages ship files that are not meant to compile.
$(INSTALLED): pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --no-compile --prefer-binary --constraint constraints.txt --editable ".[dev]"
	$(BIN)/python -m compileall -qq -j0 -x "/tests?/" .venv/lib src || true
	touch $@
