"""Kits that are built once and shared, and a configuration folder that is never the user's."""

import gc
import os
import shutil
import sys

# Idle BLAS threads would spin on another worker's core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Many tests start a process, which would otherwise compile every library anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

import pytest
from filelock import FileLock

import stammtisch
from stammtisch.cad.kernel import load_kernel
from stammtisch.engine import cache
from support import KITS, Shipped

pytest.register_assert_rewrite("mating")


def pytest_configure(config):
    if config.getoption("numprocesses") and "PYTEST_XDIST_WORKER" not in os.environ:
        return  # This process only hands the tests out.
    try:
        load_kernel()
    except stammtisch.StammtischError as error:
        raise pytest.UsageError(str(error)) from None
    # Tests ask for the same parts again and again.
    cache.MAX_BYTES *= 5


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep a file's tests in one worker, so that the parts that they share are made and measured once."""
    for item in items:
        if not any(map(item.get_closest_marker, ("xdist_group", "sweep", "platforms"))):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


def pytest_collection_finish():
    # Or every full collection walks the millions of objects of CadQuery and the other libraries.
    gc.freeze()


@pytest.fixture(autouse=True)
def own_configuration(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home))
    monkeypatch.setattr("platformdirs.user_config_path", lambda name, **_: home / name)


@pytest.fixture(scope="session")
def shipped(tmp_path_factory):
    """A kit of support.KITS on disk, as STL and in the named formats. Parallel workers share one copy."""
    root = tmp_path_factory.getbasetemp()
    root = (root.parent if "PYTEST_XDIST_WORKER" in os.environ else root) / "kits"
    root.mkdir(exist_ok=True)

    def kit(name, *formats):
        formats = sorted({"stl", *formats})
        parent = root / "+".join([name, *formats])
        with FileLock(f"{parent}.lock"):
            if not parent.exists():
                game, settings = KITS.get(name, (name, {}))
                stammtisch.build(game, **settings).write(parent, formats=formats)
        return Shipped(next(parent.iterdir()))

    return kit


@pytest.fixture
def copy_of(shipped, tmp_path):
    """The same, as a copy that a test may spoil."""

    def copy(name, *formats):
        folder = shipped(name, *formats).folder
        return Shipped(shutil.copytree(folder, tmp_path / folder.name))

    return copy
