# Everything installs into $(VENV). Choose the interpreter with `make PYTHON=python3.12 verify`.
PYTHON ?= $(shell python3.11 -c '' 2>/dev/null && echo python3.11 || echo python3)
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: verify test kernel lint docs

verify: $(VENV)/.installed
	$(BIN)/smart-verify run
	$(BIN)/smart-verify check

test: $(VENV)/.installed-test
	$(BIN)/python -m pytest --quiet --numprocesses auto --dist worksteal -m "not kernel"

# Needs Coq: see docs/guide/kernel.md.
kernel: $(VENV)/.installed-test
	$(BIN)/smart-verify kernel
	$(BIN)/smart-verify run --kernel
	$(BIN)/python -m pytest --quiet --numprocesses auto -m kernel

lint: $(VENV)/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: $(VENV)/.installed-docs
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build --strict

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	touch $@

$(VENV)/.installed-%: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[$*]'
	touch $@ $(VENV)/.installed
