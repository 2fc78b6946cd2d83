"""The jobs of the page that measures and widens the threads of uploaded files."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stammtisch.base.frames import Array
from stammtisch.base.sizes import exact
from stammtisch.drawing.section import BeadSection
from stammtisch.joints.screw.finding.thread import Thread
from stammtisch.joints.screw.pairs import Judgement, centring_amount
from stammtisch.kit.colours import AMBER, GREEN
from stammtisch.pipeline.threads import writing
from stammtisch.pipeline.threads.fitting import Listed, Pair, widened_file
from stammtisch.printing.process import Process
from stammtisch.studio.work.jobs import Download
from stammtisch.studio.work.section import interleaved_section, section_svg

_HEIGHT_IN_PITCHES = 2.2
_ASPECT = 1.5
_PROFILE_POINTS = 400


@dataclass(frozen=True, eq=False)
class ThreadPreview:
    """The threads with some added clearance: their section, and the judgement on a pair.

    `best_amount` is the added clearance with which that pair suits most printers, if any helps.
    """

    svg: str
    judgement: Judgement | None
    best_amount: float | None


def preview(pair: Pair | None, target: Listed, amount: float, layer_height: float) -> ThreadPreview:
    """Show what widening the target would do. That is worked out from the profiles, and moves no vertex."""
    changed = target._replace(thread=target.thread.widened(amount))
    judgement, best, shown = None, None, [changed.thread]
    if pair:
        pair = Pair(*(changed if each.number == target.number else each for each in pair))
        judgement = pair.judged(layer_height)
        if judgement.fit:
            shown = [judgement.fit.post, judgement.fit.nut]
            more = centring_amount(judgement.fit, layer_height)
            best = None if more is None else exact(amount + more)
        elif pair.post.thread.internal != pair.nut.thread.internal:
            shown = [each.thread for each in pair]
    return ThreadPreview(section_svg(_section(shown, target.thread, layer_height)), judgement, best)


def _section(threads: Sequence[Thread], middle: Thread, layer_height: float) -> BeadSection:
    height = _HEIGHT_IN_PITCHES * middle.pitch
    outlines = (
        (AMBER if each.internal else GREEN, _outline(each, height) - (middle.helix.radius, 0))
        for each in threads
    )
    return interleaved_section(outlines, (_ASPECT * height, height), 0, Process(layer_height=layer_height))


def _outline(thread: Thread, reach: float) -> Array:
    """Return the section of a thread and of its thinnest wall, as radius and height, anticlockwise."""
    heights, back = (
        np.linspace(-reach, reach, _PROFILE_POINTS),
        thread.root_radius - thread.helix.facing * thread.wall,
    )
    front = np.column_stack([thread.radii_at(heights / thread.pitch), heights])
    return np.vstack([front, [(back, reach), (back, -reach)]])[:: thread.helix.facing]


def widened_download(target: Listed, amount: float) -> Download:
    name = writing.default_output(Path(target.file.name)).name
    return Download(name, writing.mesh_bytes(widened_file([target], amount).mesh, name))
