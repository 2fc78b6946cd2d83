"""Judge whether two measured threads mate, and how they fit once they are printed upright.

Only their profiles are compared, so the parts may lie anywhere in their files.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from stammtisch.base.frames import Array
from stammtisch.base.lazy_import import LazyModule
from stammtisch.base.sizes import exact
from stammtisch.joints.fit_window import Verdict
from stammtisch.joints.screw.checks import MIN_HOLD
from stammtisch.joints.screw.finding.thread import Thread
from stammtisch.joints.screw.play import Beads, beads_of_profile, play_and_overlap
from stammtisch.kit.findings import Finding, Limit, Report, fails, warns
from stammtisch.printing.fit_window import DESIGN_WINDOW, MIN_OVERLAP, FitWindow, error_at_release
from stammtisch.printing.rules import CLEARANCE_STEP, MIN_PRINTED_PLAY

if TYPE_CHECKING:
    from scipy import ndimage, spatial
else:
    ndimage, spatial = LazyModule("scipy.ndimage"), LazyModule("scipy.spatial")

_SAME_PITCH_PERCENT = 2
# Flanks that are drawn to touch are measured as up to this far apart, or into each other.
_TOUCH = 0.015
_STEPS = 256
_PHASES = np.arange(_STEPS) / _STEPS
_SHIFTS = np.arange(-_STEPS // 3, _STEPS // 3 + 1)
_PRINTED_TURNS = 6
# Half a pitch at each end of a thread is taken to be a chamfer, or a ridge that fades out.
_IDLE_TURNS = 1


@dataclass(frozen=True)
class Fit:
    """How two threads of one size fit, in millimetres.

    `clearance` is the least radial gap between the drawn profiles, and `gap` their least distance.
    `overlap` is that of the printed crests. `nut` is turned and lifted to where it sits on the post.
    """

    post: Thread
    nut: Thread
    clearance: float
    gap: float
    overlap: float
    window: FitWindow


class Judgement(NamedTuple):
    """The findings on two threads, and their fit unless they are of another kind, hand, pitch or size."""

    findings: tuple[Finding, ...]
    fit: Fit | None

    @property
    def passed(self) -> bool:
        return all(each.status != "fail" for each in self.findings)

    @property
    def verdict(self) -> Verdict:
        faults = {each.name for each in self.findings if each.status != "pass"}
        if faults & {"thread gap", "printed play"}:
            return "binds"
        return "loose" if "retention" in faults else "doubtful" if faults else "good"


def judge(post: Thread, nut: Thread, subject: str, layer_height: float) -> Judgement:
    """Check a post against a nut. They may prove to be two of a kind. The findings are about `subject`."""
    findings = tuple(check_match(post, nut, subject))
    if any(each.status == "fail" for each in findings):
        return Judgement(findings, None)
    fit = max((_fit(post, each, layer_height) for each in _ways_round(post, nut)), key=lambda each: each.gap)
    return Judgement((*findings, *_check_fit(fit, subject, layer_height)), fit)


def centring_amount(fit: Fit, layer_height: float) -> float | None:
    """Return the added clearance that centres the fit window on the design range, or None if that jams.

    Square flanks that are too thick get no room from radial clearance.
    """
    amount = exact(round((sum(DESIGN_WINDOW) - sum(fit.window)) / 2 / CLEARANCE_STEP) * CLEARANCE_STEP)
    centred = _fit(fit.post, fit.nut.widened(amount), layer_height)
    return amount if centred.window.tight >= MIN_PRINTED_PLAY and centred.overlap > 0 else None


def check_match(post: Thread, nut: Thread, subject: str) -> Iterator[Finding]:
    """Check for the differences that no clearance makes up for."""
    report = Report("thread match", subject)
    if post.internal == nut.internal:
        yield report.fault("kind", fails("two_nuts" if post.internal else "two_posts"))
        return
    if nut.hand != post.hand:
        yield report.fault("hand", fails(f"{nut.hand}_nut"))
    if nut.starts != post.starts:
        yield report.fault("starts", fails("differ", nut=nut.starts, post=post.starts))
    other_pitch = fails("differs", nut=nut.pitch, post=post.pitch)
    yield report.at_most(
        "pitch", 100 * abs(nut.pitch / post.pitch - 1), _SAME_PITCH_PERCENT, "%", other_pitch
    )
    apart, most = nut.helix.radius - post.helix.radius, max(nut.depth, post.depth)
    other_size = fails("too_wide" if apart > 0 else "too_narrow", nut=nut.major, post=post.major)
    yield report.at_most("size", abs(apart), most, "mm", other_size)


def _ways_round(post: Thread, nut: Thread) -> list[Thread]:
    """Return the nut in each way in which an open end of it meets one of the post. Flanks may be unlike."""
    flipped = replace(nut, profile=nut.radii_at(-np.arange(len(nut.profile)) / len(nut.profile)))
    ends = product(nut.surroundings.open_ends, post.surroundings.open_ends)
    signs = set(map(math.prod, ends)) or {-1, 1}
    return [nut if sign < 0 else flipped for sign in sorted(signs)]


def _fit(post: Thread, nut: Thread, layer_height: float) -> Fit:
    # If the pitches differ a little, the nut must have room at every height from its first turn to its last.
    turns = max(min(post.length, nut.length) / post.pitch - _IDLE_TURNS, 0)
    drift = 1 + round(_STEPS * turns * abs(nut.pitch / post.pitch - 1))
    lifted = _PHASES - _SHIFTS[:, None] / _STEPS
    radial = (nut.radii_at(lifted) - post.radii_at(_PHASES)).min(axis=1)
    clearances, gaps = (ndimage.minimum_filter1d(each, drift) for each in (radial, _gaps(post, nut)))
    # Where the crests come closest, the nut is free to rise and fall, and is put in the middle of that way.
    best = round(float(np.median(np.flatnonzero(gaps > gaps.max() - _TOUCH / 10))))
    nut = replace(nut, profile=nut.radii_at(lifted[best]))

    # A faceted nut is narrowest in the middles of its facets, which the post's corners pass as it turns.
    nut_beads = _beads(replace(nut, profile=nut.profile - nut.facet_depth), post.pitch, layer_height)
    post_beads = _beads(post, post.pitch, layer_height)
    play, overlap = play_and_overlap(nut_beads, post_beads, post.pitch, post.major, layer_height)
    play -= max(float(radial.max() - clearances.max()), 0)
    window = FitWindow(loose=error_at_release(play, overlap), tight=play)
    return Fit(post, nut, float(clearances.max()), float(gaps.max()), overlap, window)


def _gaps(post: Thread, nut: Thread) -> Array:
    """Return the least distance between the profiles at each lift of the nut. It is negative if they cut."""
    outline = _outline(nut, post.pitch, 4 * _STEPS)
    nut_outline = np.vstack([np.add(outline, (0, turn * post.pitch)) for turn in (-1, 0, 1)])
    lifts = np.column_stack([np.zeros(len(_SHIFTS)), _SHIFTS * post.pitch / _STEPS])
    points = _outline(post, post.pitch, _STEPS) - lifts[:, None]
    distances, _ = spatial.KDTree(nut_outline).query(points)
    is_in_the_nut = points[..., 0] > nut.radii_at(points[..., 1] / post.pitch)
    return np.asarray(np.where(is_in_the_nut, -distances, distances).min(axis=1))


def _outline(thread: Thread, pitch: float, count: int) -> Array:
    """Return evenly spaced points on one pitch of a profile, as radius and height."""
    phases = np.append(_PHASES, 1)
    corners = np.array([thread.radii_at(phases), phases * pitch])
    ways = np.append(0, np.hypot(*np.diff(corners)).cumsum())
    return np.column_stack([np.interp(np.linspace(0, ways[-1], count), ways, each) for each in corners])


def _beads(thread: Thread, pitch: float, layer_height: float) -> Beads:
    return beads_of_profile(thread.radii_at, pitch, _PRINTED_TURNS, layer_height)


def _check_fit(fit: Fit, subject: str, layer_height: float) -> Iterator[Finding]:
    is_cut, play = fit.gap < -_TOUCH, fit.window.tight
    cuts = fails("cut_in", by=-fit.clearance) if is_cut else None
    yield Report("thread gap", subject).finding("flanks", fit.gap, Limit("at least", -_TOUCH), "mm", cuts)
    if is_cut:
        return
    binds = warns("no_play", play=play, present=layer_height)
    yield Report("printed play", subject).at_least("thread", play, MIN_PRINTED_PLAY, "mm", binds)
    window, loose = Report("fit window", subject), fit.window.loose
    may_bind, lets_go = warns("too_little"), warns("too_much")
    if play < DESIGN_WINDOW.tight and loose > DESIGN_WINDOW.loose:
        may_bind = lets_go = warns("shallow")
    yield window.at_least("tight", play, DESIGN_WINDOW.tight, "mm", may_bind)
    yield window.at_most("loose", loose, DESIGN_WINDOW.loose, "mm", lets_go)
    retention, hold = Report("retention", subject), max((fit.post.major - fit.nut.minor) / 2, 0)
    yield retention.at_least("hold", hold, MIN_HOLD, "mm", fails("too_much"))
    yield retention.at_least("far side", max(fit.overlap - play, 0), MIN_OVERLAP, "mm", warns("too_much"))
