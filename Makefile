PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --editable
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal
WHOLE_GAMES := tests/demo tests/faults

.PHONY: demo test test-games lint docs

demo: $(VENV)/has-pbm
	$(BIN)/pbm demo $(ARGS)

test: $(VENV)/has-tools
	$(PYTEST) $(WHOLE_GAMES:%=--ignore=%) $(ARGS)

# Whole games: in the demo and a browser, and under faults and kills.
test-games: $(VENV)/has-tools
	$(PYTEST) $(WHOLE_GAMES) $(ARGS)

lint: $(VENV)/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The rulebooks in docs/games come from the templates that players are mailed.
docs: $(VENV)/has-pbm
	$(BIN)/python -m tests.docs.rulebooks

$(VENV)/has-pbm: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) .
	touch $@

$(VENV)/has-tools: $(VENV)/has-pbm
	$(INSTALL) '.[test,lint]'
	touch $@
