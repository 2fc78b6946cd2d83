# For developers. Users need only the two commands of the README.
# Where uv is not installed, pip puts it into a folder of its own.
OWN_UV := $(if $(shell command -v uv),,.venv-uv/bin/uv)
UV := $(or $(OWN_UV),uv)
RUN := $(UV) run --group dev
RIVAL := .venv-bench/bin

.PHONY: kits install test test-long test-sweeps test-platforms test-install test-oldest test-editor test-firefox \
	fuzz lint bench bench-throws docs lock

# The standard set, in output/.
kits: $(OWN_UV)
	$(UV) run stammtisch build

install: $(OWN_UV)
	$(UV) sync --group dev

test: $(OWN_UV)
	$(RUN) pytest

test-long: $(OWN_UV)
	$(RUN) pytest -m long

# Every pair of bounds, and RANDOM_KITS random kits.
test-sweeps: $(OWN_UV)
	$(RUN) pytest -m sweep

# Each reader for FUZZ_SECONDS, in at most 6 GB of address space.
FUZZ_SECONDS ?= 180
fuzz: $(OWN_UV)
	ulimit -v 6000000 && FUZZ_SECONDS=$(FUZZ_SECONDS) $(RUN) pytest -rP -m '' -n0 tests/test_fuzzing.py

test-platforms: $(OWN_UV)
	$(RUN) tools/set_up_platforms.sh
	$(RUN) pytest -m platforms

# The standard set from a new environment in another folder. FROM may be anything that pip installs.
FROM ?= dist/*.whl
test-install: $(OWN_UV)
	rm -rf dist && $(UV) build --quiet --wheel
	scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && $(UV) venv --quiet "$$scratch/venv" && \
		$(UV) pip install --quiet --python "$$scratch/venv" --constraints requirements.txt $(FROM) && cd "$$scratch" && \
		venv/bin/stammtisch build >/dev/null && venv/bin/stammtisch check output/* >/dev/null && \
		venv/bin/python -c "import stammtisch.studio.server; from stammtisch.studio.state import loading; \
			loading.ready_made_design('gift'); (loading.PICTURES / 'gift.jpg').stat()"

# The tests with each library at the least version that pyproject.toml allows.
test-oldest: $(OWN_UV)
	$(UV) venv --quiet --clear .venv-oldest
	sed -n 's/^    "\([a-z0-9-]*\)>=\([0-9.]*\).*",$$/\1==\2/p' pyproject.toml > .venv-oldest/least.txt
	$(UV) pip install --quiet --python .venv-oldest --constraints .venv-oldest/least.txt --group dev --editable .
	.venv-oldest/bin/pytest

# The scripts of models/ in the real CQ-editor, under xvfb-run. PyQt5 5.15.12 crashes as it starts.
test-editor: $(OWN_UV)
	$(UV) venv --quiet --allow-existing .venv-editor
	$(UV) pip install --quiet --python .venv-editor --constraints requirements.txt CQ-editor 'PyQt5!=5.15.12' --editable .
	XDG_CONFIG_HOME=$(CURDIR)/.venv-editor xvfb-run --auto-servernum .venv-editor/bin/python tools/cq_editor_renders.py

# The studio's main path in Debian's firefox-esr. Under xvfb-run it has WebGL.
test-firefox: $(OWN_UV)
	xvfb-run --auto-servernum --server-args '-screen 0 1600x1000x24' $(RUN) --with marionette-driver python tools/in_firefox.py

lint: $(OWN_UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy --strict src
	$(RUN) lint-imports

# No job may be timed while it compiles bytecode.
bench: install $(RIVAL)/installed
	$(RUN) python -m compileall -q src
	$(RUN) python benchmarks/run.py --rival-python $(RIVAL)/python
	$(RUN) python benchmarks/studio.py
	$(RUN) python benchmarks/heavy_checks.py
	$(RUN) python benchmarks/any_thread.py

# pybullet has wheels for Linux alone, so it is not among the developers' libraries.
bench-throws: $(OWN_UV)
	$(RUN) --with pybullet==3.2.7 python benchmarks/throws.py

# The generated pages and every picture. The studio's screenshot needs Chromium.
docs: $(OWN_UV)
	$(RUN) python tools/reference.py
	$(RUN) python tools/pictures.py
	$(RUN) python tools/photos.py
	$(RUN) python tools/glossary.py
	$(RUN) python tools/screenshot.py

# The old versions are taken out first, because they would hold the new ones back. httpx2-jsfetch is for Python
# in a browser, and with it uv would look for a CadQuery that runs there.
lock: $(OWN_UV)
	sed -i.old '/^[^#]/d' requirements.txt
	$(UV) export --quiet --upgrade --group dev --no-emit-project --no-emit-package httpx2-jsfetch \
		--no-hashes --no-header --no-annotate >> requirements.txt || { mv requirements.txt.old requirements.txt; exit 1; }
	rm requirements.txt.old

.venv-uv/bin/uv:
	python3 -m venv .venv-uv
	.venv-uv/bin/pip install --quiet --constraint requirements.txt uv

$(RIVAL)/installed: | $(OWN_UV)
	$(UV) venv --quiet --clear .venv-bench
	$(UV) pip install --quiet --compile-bytecode --python .venv-bench bd_warehouse==0.4.0
	@touch $@
