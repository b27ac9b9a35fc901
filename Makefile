PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint

run: $(VENV)/.installed
	@if [ -n "$$MAKAO_TOKEN" ] || grep -qsE '^ *(export +)?MAKAO_TOKEN *= *[^[:space:]]' .env; \
	then exec $(BIN)/makao; else exec $(BIN)/makao sandbox; fi

test: $(VENV)/.installed-test
	$(BIN)/pytest -n auto $(ARGS)

lint: $(VENV)/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

$(VENV)/.installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[postgres,$*]'
	@touch $@
