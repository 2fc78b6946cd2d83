"""Run safely inside another program, such as a threaded server or CQ-editor."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator
from types import ModuleType

_PACKAGE = __name__.partition(".")[0]
_LIBRARIES_ATTRIBUTE = f"_{_PACKAGE}_libraries"
_STOP_ATTRIBUTE = f"_{_PACKAGE}_stop"
_API_LOCK = threading.RLock()


@contextlib.contextmanager
def public_call() -> Iterator[None]:
    """Wrap a call of the public API, so that it is safe from threads and from CQ-editor.

    Threads take turns, since neither CadQuery's first import nor solids that kits share are safe from two.

    CQ-editor forgets the modules that a script imported, and compiled ones such as manifold3d abort the
    process when they are loaded again. So the libraries that we load are saved on `sys`, which outlives us.
    """
    with _API_LOCK:
        libraries: dict[str, ModuleType] = vars(sys).setdefault(_LIBRARIES_ATTRIBUTE, {})
        loaded_by_host = set(sys.modules)
        for name, module in libraries.items():
            sys.modules.setdefault(name, module)
        try:
            yield
        finally:
            for name, module in sys.modules.copy().items():
                if name not in loaded_by_host and name.partition(".")[0] != _PACKAGE:
                    libraries[name] = module


def replace_earlier_import(stop: Callable[[], None]) -> None:
    """Stop what an earlier import of Stammtisch has left running, and leave `stop` for a later one."""
    if earlier := vars(sys).get(_STOP_ATTRIBUTE):
        earlier()
    setattr(sys, _STOP_ATTRIBUTE, stop)
