"""Check a thread as layers lay it down: its printed play, its fit window, and how far its flanks overhang."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from stammtisch.base.frames import Array
from stammtisch.base.message_arguments import Change
from stammtisch.base.sizes import rounded_up
from stammtisch.engine.cache import cached
from stammtisch.joints.fit_window import check_window
from stammtisch.joints.screw.joint import ScrewJoint
from stammtisch.joints.screw.sizes import THREAD_LOSS_PER_LAYER, holding_clearance
from stammtisch.kit.findings import Finding, Remark, Report, warns
from stammtisch.kit.records import Zone
from stammtisch.kit.scene import Scene
from stammtisch.measuring.meshes import Mesh, Placed
from stammtisch.measuring.rays import least_radial_gaps, radii_by_angle_and_height
from stammtisch.measuring.sampling import inside_any
from stammtisch.printing.beads import layer_middles, passing
from stammtisch.printing.fit_window import FitWindow, error_at_release
from stammtisch.printing.process import THINNEST_LAYER, Process
from stammtisch.printing.rules import CLEARANCE_STEP, GOOD_PRINTED_PLAY, MIN_PRINTED_PLAY

# This is a prime, so that at each angle the layers of the two parts lie differently against each other.
_ANGLE_COUNT = 47
_UPPER_QUARTILE = 75
_ANGLES = (np.arange(_ANGLE_COUNT) + 0.5) * 2 * np.pi / _ANGLE_COUNT
_SHIFTS = 201
_FURTHEST_SHIFT_IN_PITCHES = 1 / 3
# A slicer joins short segments into chords of about this length, which cut into a hole.
_SLICER_CHORD = 1.0
# Advice keeps clear of the limit, because it comes from a rule of thumb.
_LEAST_ADVISED_PLAY = 0.05
# A face whose normal has a z between these two overhangs, but is not a ceiling.
_UPRIGHT_NORMAL, _LEVEL_NORMAL = -0.1, -0.99


class _Beads(NamedTuple):
    """The radius of each layer's outer bead by angle and layer, and the height of the first layer."""

    radii: Array
    first: float


def check_thread_play(scene: Scene, joint: ScrewJoint) -> Iterator[Finding]:
    process = scene.manifest.process
    nut, post = (scene.placed(name, joint.pose, joint.frame) for name in (joint.moving, joint.fixed))
    play, overlap = _play_and_overlap(nut, post, joint, process.layer_height)
    binds = _binding_warning(joint, play, process, is_spare=not scene.part(joint.moving).quantity)
    yield Report("printed play", joint.moving).at_least("thread", play, MIN_PRINTED_PLAY, "mm", binds)
    yield from check_window(joint, FitWindow(loose=error_at_release(play, overlap), tight=play))


@cached()
def _play_and_overlap(
    nut: Placed, post: Placed, joint: ScrewJoint, layer_height: float
) -> tuple[float, float]:
    """Return the least radial gap at the nut's worst turn and best height, and how far the crests overlap."""
    inside, outside = joint.radii_round_the_thread
    length = joint.turns * joint.pitch
    post_beads = _outer_beads(post, length, layer_height, outside, inside)
    nut_beads = _outer_beads(nut, length, layer_height, inside, outside)
    if not (post_beads.radii.size and nut_beads.radii.size):
        return outside - inside, 0
    worst = min(_play_at(at, nut_beads, post_beads, joint.pitch, layer_height) for at in range(_ANGLE_COUNT))
    chord_sag = _SLICER_CHORD**2 / (4 * joint.diameter)
    # The far side of a nut is a wide arc, so an angle at which the layers miss a crest does not count.
    overlap = np.percentile(post_beads.radii.max(axis=1) - nut_beads.radii.min(axis=1), _UPPER_QUARTILE)
    return min(worst, outside - inside) - chord_sag, float(overlap)


@cached()
def _outer_beads(part: Placed, length: float, layer_height: float, start: float, end: float) -> _Beads:
    heights = layer_middles(part.bed_height, 0, length, layer_height)
    radii = radii_by_angle_and_height(part, _ANGLES, heights, start, end)
    return _Beads(radii, float(heights.min(initial=length)))


def _play_at(turn: int, nut: _Beads, post: _Beads, pitch: float, layer_height: float) -> float:
    """Return the least radial gap at the nut's best height, when it is unscrewed by `turn` angle steps."""
    furthest = _FURTHEST_SHIFT_IN_PITCHES * pitch
    whole_layers, rise = divmod(nut.first + pitch * turn / _ANGLE_COUNT - post.first, layer_height)
    near = math.ceil(furthest / layer_height) + 1
    layers_apart = np.arange(-near, near + 1)

    offsets = range(int(whole_layers) - near, int(whole_layers) + near + 1)
    level_gaps = least_radial_gaps(np.roll(nut.radii, turn, axis=0), post.radii, offsets)

    shifts = np.linspace(-furthest, furthest, _SHIFTS)[:, None]
    gaps = level_gaps + passing(rise + shifts - layers_apart * layer_height, layer_height)
    return float(gaps.min(axis=1).max())


def _binding_warning(joint: ScrewJoint, play: float, process: Process, is_spare: bool) -> Remark:
    if joint.sample:
        return warns("sample", play=play)
    good = rounded_up(joint.clearance + GOOD_PRINTED_PLAY - play, CLEARANCE_STEP)
    clearance = min(good, holding_clearance(joint.pitch, process.layer_height))
    clearance_frees_it = play + clearance - joint.clearance >= _LEAST_ADVISED_PLAY
    thickest = process.layer_height - (_LEAST_ADVISED_PLAY - play) / THREAD_LOSS_PER_LAYER
    layer = next((each for each in process.usual_layers if each <= thickest), None)
    about = {"play": play, "present": process.layer_height, "setting": joint.clearance_setting}
    if is_spare and clearance_frees_it:
        return warns("spare", **about, clearance=clearance)
    if clearance_frees_it:
        cause = "more_clearance" if layer is None else "either"
    else:
        cause = "misshapen" if layer is None else "thinner_layers"
    more_clearance = Change(joint.clearance_setting, clearance)
    return warns(cause, **about, more_clearance=more_clearance, thinner_layers=Change("layer_height", layer))


def check_flanks(name: str, mesh: Mesh, threads: Sequence[Zone], process: Process) -> Finding:
    """Check that no layer of a thread's flanks overhangs the one below by more than the nozzle's width."""
    slope = _run_per_rise(mesh, threads)
    better = next((each for each in process.usual_layers if slope * each <= process.nozzle), THINNEST_LAYER)
    step = slope * process.layer_height
    droops = warns("droops", step=step, nozzle=process.nozzle, thinner_layers=Change("layer_height", better))
    return Report("printability", name).at_most("thread step", step, process.nozzle, "mm", droops)


def _run_per_rise(mesh: Mesh, threads: Sequence[Zone]) -> float:
    """Return the overhanging flanks' slope. A median by area ignores chamfers and stray facets."""
    upwards = mesh.face_normals[:, 2]
    hanging = np.flatnonzero((upwards < _UPRIGHT_NORMAL) & (upwards > _LEVEL_NORMAL))
    flanks = hanging[inside_any(threads, mesh.triangles[hanging]).all(axis=1)]
    if not len(flanks):
        return 0
    median = np.quantile(-upwards[flanks], 0.5, weights=mesh.area_faces[flanks], method="inverted_cdf")
    return float(np.tan(np.arcsin(median)))
