"""What the writer of a format is given."""

from __future__ import annotations

import pickle
from collections.abc import Sequence
from dataclasses import dataclass

from stammtisch.cad.kernel import cq, load_kernel
from stammtisch.drawing.stage import Stage
from stammtisch.engine.workers import Job
from stammtisch.kit.guide import Guide
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.plan import Plan
from stammtisch.settings.common import GameSettings


@dataclass(frozen=True)
class ColouredSolid:
    """A part as the store keeps it, which any process can read."""

    name: str
    colour: str
    pickled: bytes

    def shape(self) -> cq.Shape:
        """A new copy."""
        load_kernel()
        shape: cq.Shape = pickle.loads(self.pickled)
        return shape


@dataclass(frozen=True)
class Export:
    """A kit that is ready to be written. Its stage has kit.json's records, which name each part's files.

    `step_job` is set if its STEP files are under way already. A shared kit may come with a `thread_test`.
    """

    title: str
    settings: GameSettings
    plan: Plan
    guide: Guide
    stage: Stage
    solids: Sequence[ColouredSolid]
    step_job: Job[dict[str, bytes]] | None = None
    thread_test: Export | None = None

    @property
    def manifest(self) -> Manifest:
        return self.stage.manifest


@dataclass(frozen=True)
class Edition:
    """One that `is_shared` is for a reader who has the files alone, and so names no command or setting."""

    is_shared: bool = False
    thread_test: Stage | None = None
