"""Start one of our functions in a Python of its own, which never runs the user's script."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

_PACKAGE_FOLDER = Path(__file__).parents[1]
# Task Manager and taskkill give the status 1, PowerShell's Stop-Process gives -1, and os.kill its signal.
_KILLED_ON_WINDOWS = (1, 0xFFFFFFFF, signal.SIGTERM)


def can_start_python() -> bool:
    """In a program that has Python built in, the executable is that program."""
    return not hasattr(sys, "frozen") and Path(sys.executable or "").name.lower().startswith("python")


def start_python(main: Callable[[], None]) -> "subprocess.Popen[bytes]":
    """With pipes for its input and output."""
    name = main.__name__
    code = f"import sys; sys.path[:] = sys.argv[1:]; from {main.__module__} import {name}; {name}()"
    paths = [*(Path(each).absolute() for each in sys.path), _PACKAGE_FOLDER.parent]
    return subprocess.Popen(
        [sys.executable, "-c", code, *paths],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=_PACKAGE_FOLDER.anchor,
        # Idle BLAS threads would spin on the cores that the work needs.
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        # Ctrl-C is for the caller, who ends its children.
        process_group=0 if os.name == "posix" else None,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def was_killed(status: int | None) -> bool:
    """Does this exit status show that a process was ended from outside, and did not crash?"""
    if sys.platform == "win32":
        return status in _KILLED_ON_WINDOWS
    return status in (-signal.SIGKILL, -signal.SIGTERM, -signal.SIGHUP)
