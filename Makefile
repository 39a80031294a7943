PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4
KATTIS := .venv-kattis
WINDOWS := .venv-windows
CURRENT := .venv-current
# The tests that touch processes, files or streams. The rest is the same Python everywhere.
SYSTEM_TESTS := testdata tests/cli tests/testing/toolchains tests/testing/run tests/testing/cases \
	tests/testing/adapters/test_adapter.py tests/teaching/handins \
	tests/teaching/grading/test_grading.py tests/teaching/grading/test_course.py \
	-k 'not every_layout and not own_files_or_not'
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check

.PHONY: run test test-slow test-current test-browser test-windows bench verify-package

# The main job needs nothing but Python, so nothing is installed.
run:
	@$(PYTHON) -m llk_judge testdata/blog-sample.in

# pytest also runs testdata/, through our plug-in. --strict-config fails if that is not loaded.
test: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(PYTEST) --strict-config -m 'not slow'

# Needs g++. The tests for clang, Java and Node are skipped without them.
test-slow: $(VENV)/installed
	$(PYTEST) -m 'slow or hypothesis' --hypothesis-profile thorough

# Needs micromamba. The tests whose result depends on how new GCC and Java are.
test-current: $(VENV)/installed $(CURRENT)/installed
	PATH="$(abspath $(CURRENT))/bin:$$PATH" $(PYTEST) tests/testing/toolchains tests/testing/run \
		-k '(habits or its_return or java_25 or temporary_files) and not clang'

# Needs chromium.
test-browser: $(VENV)/installed
	$(BIN)/pytest tests/browser.py

# Needs wine and micromamba.
test-windows: $(WINDOWS)/installed
	tests/wine/run $(WINDOWS) python -m pytest -p no:cacheprovider --numprocesses 3 \
		-p llk_judge.testing.pytest_plugin -m 'not slow' $(or $(ARGS),$(SYSTEM_TESTS))

# ARGS picks workloads or another peer: make bench ARGS='--peer ./mine long'
bench: $(VENV)/installed
	$(BIN)/python -m tests.bench $(ARGS)

# Needs pypy3, and Python 3.11 or later for problemtools.
verify-package: $(VENV)/installed $(KATTIS)/installed
	set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	for format in blog hdu1175 zoj2411 poj1101; do \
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

$(CURRENT)/installed:
	micromamba create --quiet --yes --prefix $(abspath $(CURRENT)) --override-channels \
		--channel conda-forge 'gcc>=15' 'gxx>=15' 'openjdk>=25'
	@touch $@

$(WINDOWS)/installed: tests/wine/install | $(VENV)/installed
	tests/wine/install $(WINDOWS) $(BIN)/python
	@touch $@
