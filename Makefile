# Every target sets up what it needs, in .venv, from requirements.lock.
PYTHON ?= python3
BIN := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
UV := .tools/$(BIN)/uv
RUN := .venv/$(BIN)
PYTEST := $(RUN)/pytest --numprocesses auto --dist loadfile
INSTALL := $(UV) pip install --quiet --compile-bytecode --python .venv --constraints requirements.lock
# Without bytecode, every command that a test starts would compile the whole package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow lint extras benchmark docs lock

demo: .venv/installed
	$(RUN)/pdevdb demo

test: .venv/installed-dev
	$(PYTEST) -m "not slow"

test-slow: .venv/installed-dev
	$(PYTEST) -m slow

lint: .venv/installed-dev
	$(RUN)/ruff check .
	$(RUN)/ruff format --check .
	$(RUN)/mypy

extras: .venv/installed
	$(INSTALL) --editable ".[all]"

benchmark: .venv/installed
	$(RUN)/python benchmarks/speed.py

docs: .venv/installed
	$(RUN)/python docs/generate.py

lock: .tools/installed
	$(UV) pip compile --quiet --universal --python-version 3.11 --all-extras --group dev --no-annotate \
		--custom-compile-command "make lock" --output-file requirements.lock pyproject.toml

.tools/installed:
	$(PYTHON) -m venv .tools
	.tools/$(BIN)/python -m pip install --quiet --disable-pip-version-check "uv==0.14.*"
	touch $@

.venv/installed: .tools/installed pyproject.toml requirements.lock
	$(UV) venv --quiet --allow-existing --seed .venv
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --group dev
	touch $@
