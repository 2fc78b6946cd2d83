"""Check a thread as layers lay it down: its printed play and its fit window."""

from collections.abc import Iterator

from stammtisch.base.message_arguments import Change
from stammtisch.base.sizes import rounded_up
from stammtisch.engine.cache import cached
from stammtisch.joints.fit_window import check_window
from stammtisch.joints.screw.joint import ScrewJoint
from stammtisch.joints.screw.play import ANGLES, Beads, play_and_overlap
from stammtisch.joints.screw.sizes import THREAD_LOSS_PER_LAYER, holding_clearance
from stammtisch.kit.findings import Finding, Remark, Report, warns
from stammtisch.kit.scene import Scene
from stammtisch.measuring.meshes import Placed
from stammtisch.measuring.rays import radii_by_angle_and_height
from stammtisch.printing.beads import layer_middles
from stammtisch.printing.fit_window import FitWindow, error_at_release
from stammtisch.printing.process import Process
from stammtisch.printing.rules import CLEARANCE_STEP, GOOD_PRINTED_PLAY, MIN_PRINTED_PLAY

# Advice keeps clear of the limit, because it comes from a rule of thumb.
_LEAST_ADVISED_PLAY = 0.05


def check_thread_play(scene: Scene, joint: ScrewJoint) -> Iterator[Finding]:
    process = scene.manifest.process
    nut, post = (scene.placed(name, joint.pose, joint.frame) for name in (joint.moving, joint.fixed))
    play, overlap = _measure_play(nut, post, joint, process.layer_height)
    binds = _binding_warning(joint, play, process, is_spare=not scene.part(joint.moving).quantity)
    yield Report("printed play", joint.moving).at_least("thread", play, MIN_PRINTED_PLAY, "mm", binds)
    yield from check_window(joint, FitWindow(loose=error_at_release(play, overlap), tight=play))


@cached()
def _measure_play(nut: Placed, post: Placed, joint: ScrewJoint, layer_height: float) -> tuple[float, float]:
    inside, outside = joint.radii_round_the_thread
    length = joint.turns * joint.pitch
    post_beads = _outer_beads(post, length, layer_height, outside, inside)
    nut_beads = _outer_beads(nut, length, layer_height, inside, outside)
    if not (post_beads.radii.size and nut_beads.radii.size):
        return outside - inside, 0
    play, overlap = play_and_overlap(nut_beads, post_beads, joint.pitch, joint.diameter, layer_height)
    return min(play, outside - inside), overlap


@cached()
def _outer_beads(part: Placed, length: float, layer_height: float, start: float, end: float) -> Beads:
    heights = layer_middles(part.bed_height, 0, length, layer_height)
    radii = radii_by_angle_and_height(part, ANGLES, heights, start, end)
    return Beads(radii, float(heights.min(initial=length)))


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
    ways = {"more_clearance": Change(joint.clearance_setting, clearance)} if clearance_frees_it else {}
    ways |= {"thinner_layers": Change("layer_height", layer)} if layer else {}
    return warns("either" if len(ways) > 1 else next(iter(ways), "misshapen"), **about, **ways)
