# make              the demo study; ARGS="--configfile config/simplewiki.yaml" passes arguments to Snakemake
# make test         the quick tests, with one tiny study; make test-slow runs the others
# make lint         formatting, types, layers and the workflow's style
# make requirements pins the dependencies in pyproject.toml afresh (needs uv)

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PIN := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate --extra cluster

.PHONY: demo test test-slow lint requirements

demo: .venv/installed
	$(BIN)/gramvec run $(ARGS)

test: .venv/installed-dev
	$(BIN)/python -m pytest $(ARGS)

test-slow: .venv/installed-dev
	$(BIN)/python -m pytest -m slow $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	PATH="$(CURDIR)/$(BIN):$$PATH" snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

requirements:
	$(PIN) --output-file requirements.txt
	$(PIN) --extra dev --constraint requirements.txt --output-file requirements-dev.txt
	$(BIN)/python workflow/generate.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "gramvec needs Python 3.11 or later; try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv"
	$(PIP) --no-deps --requirement requirements.txt --editable .
	@touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(PIP) --no-deps --requirement requirements-dev.txt
	@touch $@
