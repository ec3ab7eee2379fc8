VENV := .venv
ifeq ($(OS),Windows_NT)
PYTHON ?= py
BIN := $(VENV)/Scripts
else
PYTHON ?= python3
BIN := $(VENV)/bin
endif
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo test test-slow test-browser lint lint-page bench bench-quick reports guides notebooks

demo: $(VENV)/.installed
	$(BIN)/skipbo-sim run --games 1M --out runs/demo
	$(BIN)/skipbo-sim report runs/demo --out runs/demo.pdf

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --dist loadfile -m 'not slow and not browser'
	@echo 'The browser tests were left out, since they need browsers. Run them with: make test-browser'

test-slow: $(VENV)/.dev
	$(BIN)/pytest -n auto -m slow

test-browser: $(VENV)/.dev node_modules/.package-lock.json
	$(BIN)/pytest -n auto --dist loadfile -m browser tests/web

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Node is needed only here and for axe-core in the browser tests.
lint-page: node_modules/.package-lock.json
	npm run --silent lint

bench: $(VENV)/.peers $(VENV)/.rl
	$(BIN)/python -m benchmarks $(SECTIONS)

bench-quick: $(VENV)/.peers $(VENV)/.rl
	$(BIN)/python -m benchmarks --quick $(SECTIONS)

reports: $(VENV)/.installed
	@$(BIN)/python analyses/how_long.py
	$(MAKE) demo guides $(patsubst analyses/%.toml,report-%,$(wildcard analyses/*.toml))
	cp runs/demo.pdf reports/demo.pdf

guides: $(VENV)/.installed
	$(BIN)/python -m analyses.guides

report-%: $(VENV)/.installed
	$(BIN)/skipbo-sim study analyses/$*.toml --out runs/$* --report reports/$*.pdf \
		--format markdown > $(VENV)/$*.md
	mv $(VENV)/$*.md reports/$*.md

notebooks: $(VENV)/.notebooks
	$(BIN)/jupyter lab analyses

$(VENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(PIP) --editable .
	touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --silent --ignore-scripts

# An extra of pyproject.toml, by its name.
$(VENV)/.%: $(VENV)/.installed
	$(PIP) --editable '.[$*]'
	touch $@
