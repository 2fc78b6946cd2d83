"""CadQuery imports libraries for DXF files, solvers and 3D views. No part of ours needs them.

They take two fifths of its import, so a helper has stand-ins for them. A job that does use one fails there,
and is then done by the caller, like any other that fails.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import NoReturn

_UNUSED = ("casadi", "ezdxf", "nlopt", "vtk", "vtkmodules")


class _Unusable(type):
    """Whatever CadQuery names as it is imported: a class, a function or a constant."""

    def __getattr__(cls, name: str) -> "_Unusable":
        return _unusable(name)

    def __call__(cls, *_args: object, **_kwargs: object) -> NoReturn:
        raise NotImplementedError(cls.__name__)


def _unusable(name: str) -> _Unusable:
    if name.startswith("_"):
        raise AttributeError(name)
    return _Unusable(name, (), {})


class _StandIns:
    """A finder and loader of modules, as `sys.meta_path` takes them."""

    def find_spec(
        self, name: str, _path: Sequence[str] | None, _target: ModuleType | None = None, /
    ) -> ModuleSpec | None:
        if name.partition(".")[0] not in _UNUSED:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        """The usual kind."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = _unusable


def leave_out_unused_libraries() -> None:
    """Only for a process that is our own."""
    sys.meta_path.insert(0, _StandIns())
