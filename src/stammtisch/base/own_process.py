"""Switches that hold for a whole process, and so are only for one that is ours: the command, or a helper."""

import ctypes
import gc
import sys

# The options of glibc's mallopt, and their values in bytes.
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3
_KEPT_FOR_REUSE, _LARGEST_FROM_THE_HEAP = 128 << 20, 32 << 20


def keep_freed_memory() -> None:
    """glibc hands every large array back to the system, which then has to clear the pages for the next."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_MMAP_THRESHOLD, _LARGEST_FROM_THE_HEAP)
        mallopt(_TRIM_THRESHOLD, _KEPT_FOR_REUSE)


def collect_and_pause_gc() -> None:
    """Free what the last job left, and collect nothing until the next.

    CadQuery leaves reference cycles that hold whole solids. Among the million objects that libraries bring,
    Python seldom looks for them, and each look is slow.
    """
    gc.disable()
    gc.collect()
    gc.freeze()
