"""Stubs for the libraries that CadQuery imports for DXF files, solvers and 3D views, and that no part needs.

They take two fifths of CadQuery's import, so a worker leaves them out.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import NoReturn

_UNUSED_LIBRARIES = ("casadi", "ezdxf", "nlopt", "vtk", "vtkmodules")


class _Stub(type):
    """A stand-in for any class, function or constant of a stubbed library. Calling it raises an error."""

    def __getattr__(cls, name: str) -> "_Stub":
        return _stub_attribute(name)

    def __call__(cls, *_args: object, **_kwargs: object) -> NoReturn:
        raise NotImplementedError(f"{cls.__name__} is left out of workers. See engine/import_stubs.py.")


def _stub_attribute(name: str) -> _Stub:
    if name.startswith("_"):
        raise AttributeError(name)
    return _Stub(name, (), {})


class _StubFinder:
    """A finder and loader for `sys.meta_path` that makes a stub of each unused library."""

    def find_spec(
        self, name: str, _path: Sequence[str] | None, _target: ModuleType | None = None, /
    ) -> ModuleSpec | None:
        if name.partition(".")[0] not in _UNUSED_LIBRARIES:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        """Let Python create an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = _stub_attribute


def install_import_stubs() -> None:
    """Install the stubs. They apply to the whole process, so only a worker may do this."""
    sys.meta_path.insert(0, _StubFinder())
