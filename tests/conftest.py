"""Kits that are built once and shared, and a configuration folder that is never the user's."""

import gc
import os
import shutil

import pytest
from filelock import FileLock

import stammtisch
from stammtisch.cad.kernel import load_kernel
from support import KITS, Shipped

pytest.register_assert_rewrite("mating")


def pytest_configure():
    try:
        load_kernel()
    except stammtisch.StammtischError as error:
        raise pytest.UsageError(str(error)) from None
    gc.freeze()  # Or every full collection walks CadQuery's million objects.


@pytest.fixture(autouse=True)
def own_configuration(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home))
    monkeypatch.setattr("platformdirs.user_config_path", lambda name, **_: home / name)


@pytest.fixture(scope="session")
def shipped(tmp_path_factory):
    """A kit of support.KITS on disk, by name. Parallel workers share one copy."""
    root = tmp_path_factory.getbasetemp()
    root = (root.parent if "PYTEST_XDIST_WORKER" in os.environ else root) / "kits"
    root.mkdir(exist_ok=True)

    def kit(name):
        with FileLock(root / f"{name}.lock"):
            if not (root / name).exists():
                game, settings = KITS.get(name, (name, {}))
                stammtisch.build(game, **settings).write(root / name)
        return Shipped(next((root / name).iterdir()))

    return kit


@pytest.fixture
def copy_of(shipped, tmp_path):
    """The same, as a copy that a test may spoil."""

    def copy(name):
        folder = shipped(name).folder
        return Shipped(shutil.copytree(folder, tmp_path / folder.name))

    return copy
