PYTHON ?= python3
BIN := .venv/bin
RIVAL := .venv-bench/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Idle BLAS threads would spin on the other worker's core.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2

.PHONY: kits test test-install test-long test-oldest test-editor test-firefox lint bench docs lock

# The standard set, in output/.
kits: .venv/installed
	$(BIN)/stammtisch build

# Many tests start a process, which would compile the package anew where Python may write no bytecode.
test: .venv/installed-dev
	$(BIN)/python -m compileall -q src
	$(PYTEST)

# The standard set from a new environment in another folder. FROM may be anything that pip installs.
FROM ?= dist/*.whl
test-install: .venv/installed-dev
	rm -rf dist && $(BIN)/python -m build --wheel . >/dev/null
	scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && $(PYTHON) -m venv "$$scratch/venv" && \
		"$$scratch/venv/bin/pip" install --quiet --no-compile --constraint requirements.txt $(FROM) && cd "$$scratch" && \
		venv/bin/stammtisch build >/dev/null && venv/bin/stammtisch check output/* >/dev/null && \
		venv/bin/python -c "import stammtisch.studio.server; from stammtisch.studio.state import loading, ready_made; \
			loading.ready_made_design('gift'); (ready_made.PICTURES / 'gift.jpg').stat()"

# Every pair of bounds, every letter of the font, and the cases marked long, among them RANDOM_KITS random kits.
BOUNDS := tests/games/test_whole_range.py
test-long: .venv/installed-dev
	EVERY_BOUND=1 $(PYTEST) -m 'long or not long' $(BOUNDS)
	$(PYTEST) -m long --ignore $(BOUNDS)

# The tests with each library at the least version that pyproject.toml allows.
test-oldest:
	$(PYTHON) -m venv --clear .venv-oldest
	sed -n 's/^    "\(.*\)>=\(.*\)",$$/\1==\2/p' pyproject.toml > .venv-oldest/least.txt
	.venv-oldest/bin/pip install --quiet --constraint .venv-oldest/least.txt --editable '.[dev]'
	.venv-oldest/bin/pytest --numprocesses 2

# The scripts of models/ in the real CQ-editor, under xvfb-run. PyQt5 5.15.12 crashes as it starts.
test-editor:
	$(PYTHON) -m venv .venv-editor
	.venv-editor/bin/pip install --quiet --constraint requirements.txt CQ-editor 'PyQt5!=5.15.12' --editable .
	XDG_CONFIG_HOME=$(CURDIR)/.venv-editor xvfb-run --auto-servernum .venv-editor/bin/python tools/cq_editor_renders.py

# The studio's main path in Debian's firefox-esr. Under xvfb-run it has WebGL.
test-firefox: .venv/installed-dev
	$(INSTALL) --constraint requirements.txt --editable '.[firefox]'
	xvfb-run --auto-servernum --server-args '-screen 0 1600x1000x24' $(BIN)/python tools/in_firefox.py

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

# The editable package gets the bytecode that pip gives every other one.
bench: .venv/installed-dev $(RIVAL)/installed
	$(INSTALL) --constraint requirements.txt --editable '.[bench]'
	$(BIN)/python -m compileall -q src
	$(BIN)/python benchmarks/run.py --rival-python $(RIVAL)/python
	$(BIN)/python benchmarks/studio.py
	$(BIN)/python benchmarks/heavy_checks.py

# The generated pages and every picture. The studio's screenshot needs Chromium.
docs: .venv/installed-dev
	$(BIN)/python tools/reference.py
	$(BIN)/python tools/pictures.py
	$(BIN)/python tools/photos.py
	$(BIN)/python tools/glossary.py
	$(BIN)/python tools/screenshot.py

lock: .venv/installed-dev
	$(INSTALL) --upgrade --upgrade-strategy eager --editable '.[dev]'
	sed -i.old '/^[^#]/d' requirements.txt && rm requirements.txt.old
	$(BIN)/python -m pip freeze --exclude-editable >> requirements.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' || \
		{ echo "Stammtisch needs Python 3.11 to 3.14, the versions for which CadQuery can be installed." \
			"Name one of them: make PYTHON=python3.13" >&2; exit 1; }
	@$(PYTHON) -m venv .venv || \
		{ echo "Python's venv is missing. Debian or Ubuntu: sudo apt-get install python3-venv" >&2; exit 1; }

.venv/installed: pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing into .venv. The first time, this takes a few minutes."
	$(INSTALL) --constraint requirements.txt --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --constraint requirements.txt --editable '.[dev]'
	@touch $@

$(RIVAL)/installed:
	$(PYTHON) -m venv .venv-bench
	$(RIVAL)/python -m pip install --quiet bd_warehouse==0.4.0
	@touch $@
