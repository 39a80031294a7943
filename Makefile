PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
KATTIS := .venv-kattis
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check

.PHONY: run test bench verify-package

run: $(VENV)/installed
	@$(BIN)/llk-judge testdata/blog-sample.in

test: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/llk-judge test testdata
	$(BIN)/pytest

# ARGS picks workloads or another peer: make bench ARGS='--peer ./mine long'
bench: $(VENV)/installed
	$(BIN)/python -m tests.bench $(ARGS)

# Needs pypy3, and Python 3.11 or later for problemtools.
verify-package: $(VENV)/installed $(KATTIS)/installed
	set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	for format in blog hdu1175 zoj2411; do \
		$(BIN)/llk-judge export "$$scratch/$$format" --format $$format --seed 1; \
		$(KATTIS)/bin/verifyproblem "$$scratch/$$format" -p config data validators submissions; \
	done

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python $(PIP_INSTALL) --editable '.[dev]'
	@touch $@

$(KATTIS)/installed:
	$(PYTHON) -m venv $(KATTIS)
	$(KATTIS)/bin/python $(PIP_INSTALL) problemtools
	@touch $@
