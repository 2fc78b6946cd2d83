"""3D-printable kits for pub dice games, with their fit measured in advance. See docs/reference/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from stammtisch.base.errors import CheckError, InputError, StammtischError, WriteError
from stammtisch.base.version import __version__
from stammtisch.engine.embedding import public_call as _public_call

if TYPE_CHECKING:
    from stammtisch.api import Build, build, check, measure_threads, share, widen_thread
    from stammtisch.kit.findings import Finding

__all__ = [
    "Build",
    "CheckError",
    "Finding",
    "InputError",
    "StammtischError",
    "WriteError",
    "__version__",
    "build",
    "check",
    "measure_threads",
    "share",
    "widen_thread",
]


def __getattr__(name: str) -> object:
    # The pipeline loads numpy, which `--help` should not wait for.
    if name in __all__:
        with _public_call():
            return getattr(import_module("stammtisch.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
