"""Load CadQuery, and say what to install if the system lacks a library that it needs."""

import gc
import importlib
import re
from functools import cache

from stammtisch.core.errors import SetupError

_INSTALL_LINES = (
    "Debian or Ubuntu: `sudo apt-get install libgl1 libx11-6`. "
    "Fedora: `sudo dnf install mesa-libGL libX11`. Arch: `sudo pacman -S libglvnd libx11`."
)


def load_kernel() -> None:
    try:
        importlib.import_module("cadquery")
    except ImportError as error:
        if library := re.search(r"lib[\w+-]+\.so[.\d]*", str(error)):
            raise SetupError(f"CadQuery needs the system library {library[0]}. {_INSTALL_LINES}") from None
        raise SetupError(f"CadQuery cannot be loaded: {error}. Install Stammtisch again.") from None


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
