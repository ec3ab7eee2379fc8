PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo test lint

demo: $(VENV)/.installed
	$(BIN)/skipbo-sim run --games 1M --out runs/demo
	$(BIN)/skipbo-sim report runs/demo --out reports/demo.pdf

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --dist loadfile

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(VENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(PIP) --editable .
	touch $@

# An extra of pyproject.toml, by its name.
$(VENV)/.%: $(VENV)/.installed
	$(PIP) --editable '.[$*]'
	touch $@
