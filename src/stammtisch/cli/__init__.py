"""The `stammtisch` command. It sets its process up before it loads anything else."""

import gc
import os
import sys
from typing import NoReturn

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main() -> NoReturn:
    # Imports make many objects that live to the end. Walking them again and again is wasted.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Our matrices are small, and idle BLAS threads spin on the cores that the booleans need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # pydantic would search every installed package for plugins, which are not meant for our models.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from stammtisch.cli.group import run

    status = run()
    gc.freeze()
    sys.exit(status)


def __getattr__(name: str) -> object:
    """The click group, for programs that mount it or test it."""
    if name == "stammtisch":
        from stammtisch.cli.group import stammtisch

        return stammtisch
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
