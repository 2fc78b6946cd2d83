"""The data that the writer of a format is given."""

from __future__ import annotations

import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from stammtisch.base.messages import Translatable
from stammtisch.cad.kernel import cq, load_kernel
from stammtisch.drawing.stage import Stage
from stammtisch.engine.workers import Job
from stammtisch.kit.guide import Guide
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.plan import Plan
from stammtisch.settings.common import GameSettings


@dataclass(frozen=True)
class ColouredSolid:
    """A part's exact solid, pickled as in the cache so that any process can read it, with its colour."""

    name: str
    colour: str
    pickled: bytes

    def shape(self) -> cq.Shape:
        """Unpickle a new copy of the solid."""
        load_kernel()
        shape: cq.Shape = pickle.loads(self.pickled)
        return shape


@dataclass(frozen=True)
class Export:
    """A kit that is ready to be written. Its stage has kit.json's records, which name each part's files.

    `step_job` is set if a worker is writing the STEP files already. A shared kit may have a `thread_test`.
    A kit that was made `in_studio` gets a guide that names the page's fields instead of commands.
    """

    title: str
    settings: GameSettings
    plan: Plan
    guide: Guide
    stage: Stage
    solids: Sequence[ColouredSolid]
    step_job: Job[dict[str, bytes]] | None = None
    thread_test: Export | None = None
    in_studio: bool = False

    @property
    def manifest(self) -> Manifest:
        return self.stage.manifest


@dataclass(frozen=True)
class Edition:
    """The variant of a guide. A shared one names no command or setting, as its reader has only the files.

    The studio's has `fields`: the title of each setting on its page, which it names instead of commands.
    """

    is_shared: bool = False
    thread_test: Stage | None = None
    fields: Mapping[str, Translatable] | None = None

    @property
    def in_studio(self) -> bool:
        return self.fields is not None
