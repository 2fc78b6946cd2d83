"""Stubs for the libraries that CadQuery imports for DXF files, solvers and 3D views, and that no part needs.

They take two fifths of CadQuery's import, so a worker leaves them out.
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
        raise NotImplementedError(f"{cls.__name__} is left out of workers. See engine/import_stubs.py.")


def _unusable(name: str) -> _Unusable:
    if name.startswith("_"):
        raise AttributeError(name)
    return _Unusable(name, (), {})


class _StubFinder:
    """A finder and loader of modules, as `sys.meta_path` takes them."""

    def find_spec(
        self, name: str, _path: Sequence[str] | None, _target: ModuleType | None = None, /
    ) -> ModuleSpec | None:
        if name.partition(".")[0] not in _UNUSED:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        """Let Python create an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = _unusable


def install_import_stubs() -> None:
    """Install the stubs. They hold for the whole process, so only a worker may do this."""
    sys.meta_path.insert(0, _StubFinder())
