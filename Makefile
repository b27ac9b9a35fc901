PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: setup run test lint
.DEFAULT_GOAL := run

setup: $(VENV)/.installed
	@exec $(BIN)/makao setup

run: $(VENV)/.installed
	@if [ -n "$$MAKAO_TOKEN" ] || grep -qsiE '^[^#]*MAKAO_TOKEN *= *[^[:space:]]' .env; \
	then exec $(BIN)/makao; \
	else echo "There is no token, so this is the sandbox. For a bot on Telegram: make setup"; \
	exec $(BIN)/makao sandbox; fi

# The tests start `makao` many times, and each start would compile it anew.
test: $(VENV)/.installed-test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: $(VENV)/.installed-lint .ci/page/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix .ci/page run --silent lint

.ci/page/node_modules: .ci/page/package.json
	npm --prefix .ci/page install --silent --no-audit --no-fund
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	"Python 3.11 or newer is needed. Name one, as in: make $(MAKECMDGOALS) PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into $(VENV). The first time, this takes about a minute."
	$(INSTALL) .
	@touch $@

$(VENV)/.installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[postgres,$*]'
	@touch $@
