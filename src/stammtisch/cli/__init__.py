"""The `stammtisch` command. `commands.py` has its subcommands."""

import gc
import os
import sys
from typing import TYPE_CHECKING, NoReturn

from stammtisch.base.lazy_import import LazyModule

if TYPE_CHECKING:
    from stammtisch.cli import commands
else:
    commands = LazyModule("stammtisch.cli.commands")

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main() -> NoReturn:
    """Set the process up before any library is loaded, run the command, and exit with its status."""
    # Imports make many objects that live to the end. Scanning them repeatedly wastes time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Our matrices are small, and idle BLAS threads spin on the cores that the booleans need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # pydantic would search every installed package for plugins, which are not meant for our models.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    status = commands.run()
    gc.freeze()
    sys.exit(status)
