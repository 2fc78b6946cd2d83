"""Libraries that are loaded when one of their names is first used, so that `--help` waits for none."""

import importlib
from collections.abc import Callable
from typing import Any


class LoadedOnUse:
    """Stands in for a module. `load` may prepare its import."""

    def __init__(self, module: str, load: Callable[[], None] = lambda: None) -> None:
        self._module, self._load = module, load

    def __getattr__(self, name: str) -> Any:
        self._load()
        found = getattr(importlib.import_module(self._module), name)
        setattr(self, name, found)  # The next use finds it at once.
        return found
