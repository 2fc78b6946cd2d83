"""The one way to put off a slow import, so that `--help` and a refusal wait only for what they use.

if TYPE_CHECKING:
    import trimesh
else:
    trimesh = LazyModule("trimesh")
"""

import importlib
from collections.abc import Callable
from typing import Any


class LazyModule:
    """A module that is imported when one of its names is first used. `prepare` runs before that."""

    def __init__(self, module: str, prepare: Callable[[], None] = lambda: None) -> None:
        self._module, self._prepare = module, prepare

    def __getattr__(self, name: str) -> Any:
        self._prepare()
        return getattr(importlib.import_module(self._module), name)
