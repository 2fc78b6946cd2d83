"""CadQuery and its kernel, imported lazily.

A plan can therefore name the functions that make its parts, and ask joints for their motion, without CAD.
"""

import contextlib
import importlib
import re
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from stammtisch.base.errors import SetupError
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.messages import Message

__all__ = ["OCP", "cq", "func", "is_loaded", "load_kernel", "messenger_restored"]


def is_loaded() -> bool:
    return sys.modules.get("cadquery") is not None


@contextlib.contextmanager
def messenger_restored() -> Iterator[Sequence[Any]]:
    """Yield the kernel's message printers, and restore their trace levels afterwards for the host program."""
    messenger = importlib.import_module("OCP.Message").Message.DefaultMessenger_s()
    printers = list(messenger.Printers())
    with contextlib.ExitStack() as undo:
        for printer in printers:
            undo.callback(printer.SetTraceLevel, printer.GetTraceLevel())
        yield printers


def load_kernel() -> None:
    if is_loaded():
        return
    try:
        # CadQuery's import mutes the kernel, which a host that has loaded it already did not ask for.
        with messenger_restored() if "OCP" in sys.modules else contextlib.nullcontext():
            importlib.import_module("cadquery")
    except ImportError as error:
        if library := re.search(r"lib[\w+-]+\.so[.\d]*", str(error)):
            raise SetupError(Message("errors.missing_library", library=library[0])) from None
        raise SetupError(Message("errors.no_cadquery", cause=str(error))) from None


if TYPE_CHECKING:
    import cadquery as cq
    import OCP
    from cadquery import func
else:
    cq, func, OCP = (LazyModule(name, load_kernel) for name in ("cadquery", "cadquery.func", "OCP"))
