"""Rename many files as one step: if one rename fails, the earlier ones are taken back."""

import contextlib
import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from stammtisch.base.safe_writing import rename


@dataclass(frozen=True)
class Move:
    """`subject` is the file as the user knows it. A file at `target` needs a place for its `backup`."""

    subject: Path
    source: Path
    target: Path
    backup: Path | None = None

    def make(self) -> None:
        try:
            if self.backup:
                # A copy, so that the target is never missing.
                shutil.copyfile(self.target, self.backup)
            rename(self.source, self.target)
        except OSError as error:
            error.filename = str(self.subject)
            raise

    def take_back(self) -> None:
        if os.path.lexists(self.source):
            return  # It was never made.
        if self.backup:
            rename(self.backup, self.target)
        else:
            rename(self.target, self.source)


def make_all(moves: Sequence[Move]) -> None:
    """Taking back stops at its first failure, so the files are always as after some number of moves."""
    begun = []
    try:
        for move in moves:
            begun.append(move)
            move.make()
    except BaseException:
        with contextlib.suppress(OSError):
            for move in reversed(begun):
                move.take_back()
        raise
