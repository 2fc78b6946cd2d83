"""Discover the kinds of joint. None is registered: a kind is a folder with a `joint.py`, or a single file."""

import importlib
import pkgutil
from functools import cache

from stammtisch import joints
from stammtisch.kit.joint import Joint


@cache
def joint_kinds() -> tuple[type[Joint], ...]:
    kinds = []
    for entry in pkgutil.iter_modules(joints.__path__, f"{joints.__name__}."):
        module = importlib.import_module(f"{entry.name}.joint" if entry.ispkg else entry.name)
        classes = (each for each in vars(module).values() if isinstance(each, type))
        kinds += [each for each in classes if each.__module__ == module.__name__ and issubclass(each, Joint)]
    return tuple(kinds)
