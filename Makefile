PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint packaging/constraints.txt
INPUTS := pyproject.toml packaging/constraints.txt
ON_SCREEN := $(if $(and $(filter Linux,$(shell uname)),$(if $(DISPLAY),,none)),xvfb-run -a -s "-screen 0 1366x768x24")

.PHONY: run test calc databases lint bench bundle smoke clean

run: $(VENV)/app-ready
	$(BIN)/bayesrank-gui

test: $(VENV)/test-ready
	$(BIN)/python -m pytest

calc: $(VENV)/test-ready
	sh packaging/linux/system-packages.sh calc
	$(BIN)/python -m pytest tests/calc/recalculation.py

databases: $(VENV)/test-ready
	sh packaging/linux/system-packages.sh databases
	$(BIN)/python -m pytest tests/databases/servers.py

lint: $(VENV)/lint-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/bench-ready
	sh packaging/linux/system-packages.sh screen
	$(BIN)/python -m compileall -q bayesrank_gui
	@missed=0; for part in accuracy hard_lists hard_cases decisions raters dated measures fair_rates games guessing command_speed review_speed \
		awkward_input every_measure window_speed asking_speed soak; do \
		$(ON_SCREEN) $(BIN)/python -m tests.benchmarks.$$part || missed=1; \
	done; exit $$missed

bundle:
	sh packaging/linux/system-packages.sh bundle
	$(PYTHON) packaging/build_bundle.py

smoke: bundle $(VENV)/test-ready
	sh packaging/linux/system-packages.sh screen
	xvfb-run -a -s "-screen 0 1366x768x24" $(BIN)/python -m pytest tests/bundle/smoke.py tests/bundle/desktop.py

clean:
	rm -rf $(VENV) build dist *.egg-info

$(VENV)/app-ready: $(INPUTS)
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -q bayesrank_gui
	sh packaging/linux/system-packages.sh app
	touch $@

$(VENV)/%-ready: $(VENV)/app-ready
	$(INSTALL) --editable '.[$*]'
	touch $@
