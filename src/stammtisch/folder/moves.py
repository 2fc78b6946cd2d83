"""Rename many files as one step: if one rename fails, the earlier ones are undone."""

import contextlib
import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from stammtisch.base.safe_writing import rename


@dataclass(frozen=True)
class Move:
    """One rename that can be undone. Errors name `subject`. An existing `target` needs a `backup` path."""

    subject: Path
    source: Path
    target: Path
    backup: Path | None = None

    def make(self) -> None:
        try:
            if self.backup:
                # Copy rather than rename, so that the target is never missing.
                shutil.copyfile(self.target, self.backup)
            rename(self.source, self.target)
        except OSError as error:
            error.filename = str(self.subject)
            raise

    def undo(self) -> None:
        if os.path.lexists(self.source):
            return  # It was never made.
        if self.backup:
            rename(self.backup, self.target)
        else:
            rename(self.target, self.source)


def move_all(moves: Sequence[Move]) -> None:
    """Make all moves, or undo them. Undoing stops at its first failure, so no move is undone out of order."""
    begun = []
    try:
        for move in moves:
            begun.append(move)
            move.make()
    except BaseException:
        with contextlib.suppress(OSError):
            for move in reversed(begun):
                move.undo()
        raise
