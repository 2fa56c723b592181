PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
# Empty where npm is missing: the tests then skip the TypeScript client, single sign-on and the real assistant, and say so.
NODE_READY := $(if $(shell command -v npm),client-ts/node_modules/.ready $(foreach each,provider assistants,tests/support/$(each)/node_modules/.ready))
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --custom-compile-command "make lock"
# The tests start many processes, which would each compile the source.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup protect run demo test lint lock openapi classifiers

setup: $(READY)

run: $(READY)
	$(BIN)/ariel serve $(ARGS)

protect: $(READY)
	$(BIN)/ariel protect $(ARGS)

demo: $(READY)
	$(BIN)/ariel demo

test: $(READY) $(NODE_READY)
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Keeps the pinned versions that still fit. ARGS=--upgrade takes the newest.
lock: | $(BIN)/uv
	$(COMPILE) $(ARGS) pyproject.toml --extra otel --output-file requirements.txt
	$(COMPILE) $(ARGS) pyproject.toml client/pyproject.toml --all-extras --constraints requirements.txt --output-file requirements-dev.txt

openapi: $(READY) $(NODE_READY)
	$(BIN)/ariel openapi > .venv/openapi.json
	mv .venv/openapi.json openapi/openapi.json
	$(if $(NODE_READY),npm --prefix client-ts run --silent types,@echo 'npm is not installed, so client-ts/src/api.ts was not rewritten.')

classifiers: $(READY)
	$(BIN)/python -m ariel.learning.training

$(READY): pyproject.toml client/pyproject.toml requirements-dev.txt | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python .venv --requirements requirements-dev.txt --editable . --editable client
	touch $@

%/node_modules/.ready: %/package-lock.json
	npm --prefix $* ci --silent
	touch $@

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Ariel needs Python 3.11 or later: set PYTHON.")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements-dev.txt uv
