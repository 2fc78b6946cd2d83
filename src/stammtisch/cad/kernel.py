"""Load CadQuery, and say what to install if the system lacks a library that it needs."""

import contextlib
import gc
import importlib
import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from stammtisch.base.errors import SetupError
from stammtisch.base.messages import Message


@contextlib.contextmanager
def messenger_restored() -> Iterator[Sequence[Any]]:
    """Gives the printers of the kernel's messages, and puts their levels back for the host program."""
    messenger = importlib.import_module("OCP.Message").Message.DefaultMessenger_s()
    printers = list(messenger.Printers())
    with contextlib.ExitStack() as undo:
        for printer in printers:
            undo.callback(printer.SetTraceLevel, printer.GetTraceLevel())
        yield printers


def load_kernel() -> None:
    try:
        # CadQuery's import mutes the kernel, which a host that has loaded it already did not ask for.
        with messenger_restored() if "OCP" in sys.modules else contextlib.nullcontext():
            importlib.import_module("cadquery")
    except ImportError as error:
        if library := re.search(r"lib[\w+-]+\.so[.\d]*", str(error)):
            raise SetupError(Message("errors.missing_library", library=library[0])) from None
        raise SetupError(Message("errors.no_cadquery", cause=str(error))) from None


def start_afresh() -> None:
    """For a front end that owns its process: free what the last kit left, before the next is made.

    CadQuery leaves reference cycles that hold whole solids, and among its own million objects Python
    seldom looks for them.
    """
    _load_for_good()
    gc.collect()


@cache
def _load_for_good() -> None:
    gc.disable()  # One collection a kit is enough.
    load_kernel()
    gc.freeze()
