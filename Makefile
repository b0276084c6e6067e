PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# A stale compiled module would hide its edited source, so a change to the kernel reinstalls.
KERNEL := $(wildcard dominosa/_kernel/*.py dominosa/_kernel/*.pxd)
BUILD_INPUTS := pyproject.toml constraints.txt setup.py $(KERNEL)
QUICK_TESTS := $(addprefix tests/,core kinds actions games formats test_imports.py)

# As variables, the constraints also pin Cython in pip's build: the second from pip 25.3 on.
# pip writes no bytecode for an editable install, and some systems forbid Python to write its own.
define install-extra
@echo "Installing and compiling, which takes a minute or two the first time"
PIP_CONSTRAINT=constraints.txt PIP_BUILD_CONSTRAINT=constraints.txt \
	$(BIN)/python -m pip install --quiet --editable '.[$(1)]'
$(BIN)/python -m compileall -q dominosa
endef

.PHONY: sheet site app install quick test lint lint-page samples benchmark constraints

sheet: install
	$(BIN)/dominosa generate --count 12 -o dominosa.pdf

site: install
	$(BIN)/dominosa generate -o site/index.html --split --practice 50 \
		--start-date $$(date +%F) --until today

app: $(VENV)/installed-app
	$(BIN)/dominosa app

install: $(VENV)/installed

quick: $(VENV)/installed-dev
	$(BIN)/pytest -q -n auto $(QUICK_TESTS)

test: $(VENV)/installed-dev
	$(BIN)/pytest -q -n auto

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-page: node_modules
	npm run --silent lint

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund --silent
	touch $@

samples: $(VENV)/installed-dev
	PATH="$(abspath $(BIN)):$$PATH" docs/samples/draw.sh

benchmark: $(VENV)/installed-dev $(VENV)-peers/installed
	PEERS_PYTHON=$(VENV)-peers/bin/python $(BIN)/python -m benchmarks $(SECTIONS)

$(VENV)-peers/installed:
	$(PYTHON) -m venv $(VENV)-peers
	-$(VENV)-peers/bin/python -m pip install --quiet puzzlekit multi-puzzle-solver exact-cover \
		pyganak open_spiel
	touch $@

constraints: | $(BIN)/python
	$(BIN)/python -m pip install --quiet --upgrade uv
	PATH="$(abspath $(BIN)):$$PATH" scripts/constraints.sh

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: $(BUILD_INPUTS) | $(BIN)/python
	$(call install-extra,pictures)
	touch $@

$(VENV)/installed-app: $(BUILD_INPUTS) | $(BIN)/python
	$(call install-extra,app)
	touch $@ $(VENV)/installed

$(VENV)/installed-dev: $(BUILD_INPUTS) | $(BIN)/python
	$(call install-extra,dev)
	touch $@ $(VENV)/installed $(VENV)/installed-app
