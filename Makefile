# make              the demo study; ARGS="--configfile config/simplewiki.yaml" passes arguments to Snakemake
# make test         the quick tests, with one tiny study; make test-slow runs the others
# make lint         formatting, types, layers and the workflow's style
# make gensim       builds the peer that some tests and the benchmarks need
# make requirements pins the dependencies in pyproject.toml afresh (needs uv)

VERSION := $(shell cat .python-version)
PYTHON ?= python$(VERSION)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PIN := uv pip compile pyproject.toml --quiet --universal --python-version $(VERSION) --no-header --no-annotate --extra cluster

.PHONY: demo test test-slow lint gensim requirements

demo: .venv/installed
	$(BIN)/gramvec run $(ARGS)

test: .venv/installed-dev
	$(BIN)/python -m pytest $(ARGS)

test-slow: .venv/installed-dev
	$(BIN)/python -m pytest -m slow --numprocesses 2 --dist loadfile $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	PATH="$(CURDIR)/$(BIN):$$PATH" snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

gensim: .venv/installed-dev
	$(BIN)/python -c "import gensim" 2>/dev/null || .ci/install-gensim $(BIN)/python

requirements: .venv/installed
	$(PIN) --upgrade --extra dev --output-file requirements-dev.txt
	$(PIN) --constraint requirements-dev.txt --output-file requirements.txt
	$(BIN)/python workflow/generate.py

$(BIN)/pip:
	@command -v $(PYTHON) >/dev/null || { echo "gramvec needs Python $(VERSION); name it as in make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv"
	$(PIP) --no-deps --requirement requirements.txt --editable .
	@touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(PIP) --no-deps --requirement requirements-dev.txt
	@touch $@
