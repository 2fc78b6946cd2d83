"""Describe measured threads and their fit, for the command line and the studio."""

from collections.abc import Iterator

import numpy as np

from stammtisch.base.messages import Message
from stammtisch.joints.screw.finding.standards import ISO_FLANK_DEGREES, flank_degrees, iso_size
from stammtisch.joints.screw.finding.thread import Thread
from stammtisch.joints.screw.pairs import Fit, Judgement
from stammtisch.pipeline.threads.fitting import Pair
from stammtisch.printing.fit_window import describe_range

_PARALLEL = 0.999
_SAME_FLANK_DEGREES = 8


def title_of(thread: Thread) -> Message:
    kind, size, degrees = (
        Message("threads.nut" if thread.internal else "threads.post"),
        iso_size(thread),
        flank_degrees(thread),
    )
    if size is None:
        return Message("threads.no_iso", kind=kind)
    is_standard = abs(degrees - ISO_FLANK_DEGREES) < _SAME_FLANK_DEGREES
    return Message(
        "threads.iso" if is_standard else "threads.iso_flanks", kind=kind, size=size, degrees=degrees
    )


def sizes_of(thread: Thread) -> Message:
    starts = Message("threads.one_start" if thread.starts == 1 else "threads.starts", count=thread.starts)
    figures = {name: getattr(thread, name) for name in ("major", "minor", "pitch", "length")}
    return Message("threads.sizes", starts=starts, hand=Message(f"threads.{thread.hand}"), **figures)


def place_of(thread: Thread) -> Message:
    along = int(np.abs(thread.axis).argmax())
    direction = Message("threads.point", values=tuple(round(each, 2) + 0.0 for each in thread.axis))
    origin = Message("threads.point", values=tuple(round(each, 1) + 0.0 for each in thread.origin))
    axis = "xyz"[along] if thread.axis[along] > _PARALLEL else direction
    return Message("threads.place", origin=origin, axis=axis, wall=thread.wall)


def verdict_on(pair: Pair, judgement: Judgement) -> Message:
    verdict = Message(f"threads.verdicts.{judgement.verdict if judgement.passed else 'cannot_mate'}")
    return Message("threads.pair", numbers=sorted(each.number for each in pair), verdict=verdict)


def figures_of(fit: Fit) -> Message:
    return Message("threads.figures", clearance=fit.clearance, play=fit.window.tight)


def describe_window(fit: Fit) -> Message:
    if fit.window.loose > fit.window.tight:
        return Message("threads.no_window")
    return Message("threads.window", range=describe_range(fit.window, "holes"))


def assumptions(pair: Pair, layer_height: float) -> Iterator[Message]:
    """Yield how the parts were taken to print."""
    yield Message("threads.upright", layer=layer_height)
    for each in pair:
        if each.thread.axis[2] < _PARALLEL:
            yield Message("threads.lies_down", file=each.file.name)
