"""Name the metric size of a measured thread."""

import math

import numpy as np

from stammtisch.base.messages import Message
from stammtisch.joints.screw.finding.thread import Thread

ISO_FLANK_DEGREES = 60
_FROM_18_TO_64 = (18, 20, 22, 24, 27, 30, 33, 36, 39, 42, 45, 48, 52, 56, 60, 64)
_FROM_68_TO_100 = (68, 72, 76, 80, 85, 90, 95, 100)
# The usual diameters that ISO 261 pairs with each pitch.
_DIAMETERS = {
    0.35: (1.6, 1.8, 2.5, 3, 3.5),
    0.4: (2,),
    0.45: (2.2, 2.5),
    0.5: (3, 4, 4.5, 5),
    0.6: (3.5,),
    0.7: (4,),
    0.75: (4.5, 6, 7, 8, 10),
    0.8: (5,),
    1: (6, 7, 8, 10, 12, 14, 16, 18, 20, 22, 24, 27, 30),
    1.25: (8, 10, 12, 14),
    1.5: (10, 12, 14, 16, *_FROM_18_TO_64, 25, 32, 40, 50, 63),
    1.75: (12,),
    2: (14, 16, *_FROM_18_TO_64, *_FROM_68_TO_100),
    2.5: (18, 20, 22),
    3: (24, 27, 30, 33, 36, 39, 42, 45, 48, 52, 56, 60, 64, *_FROM_68_TO_100),
    3.5: (30, 33),
    4: (36, 39, 42, 45, 48, 52, 56, 60, 64, *_FROM_68_TO_100),
    4.5: (42, 45),
    5: (48, 52),
    5.5: (56, 60),
    6: (64, *_FROM_68_TO_100),
}
_SAME_PITCH = 0.01
_SAME_DIAMETER = 0.1
# A printed nut is wider than its size, and a post thinner, by up to this many millimetres.
_MOST_ALLOWANCE_OF_A_NUT, _MOST_ALLOWANCE_OF_A_POST = 1.1, 0.6
_MOST_ALLOWANCE_IN_PITCHES = 0.75
# Designers flatten the flanks up to 90°, so that they print better. A trapezoid's are at 30°.
_V_FLANK_DEGREES = (45, 95)
_V_DEPTH_IN_PITCHES = (0.4, 0.9)
# The middle 50 % of a straight flank is 0.625 times as long as its middle 80 %. For a sine wave it is 0.565.
_STRAIGHT = 0.595


def flank_degrees(thread: Thread) -> float:
    """Return the angle between the two flanks, over the middle half of their height."""
    return 2 * math.degrees(math.atan(_share_on_the_flanks(thread, 0.5) * thread.pitch / thread.depth))


def _share_on_the_flanks(thread: Thread, height: float) -> float:
    """Return the share of a pitch that the middle of the flanks takes, up to this share of their height."""
    rises = (thread.profile - thread.minor / 2) / thread.depth
    return float(np.mean(np.abs(rises - 0.5) < height / 2))


def iso_size(thread: Thread) -> Message | None:
    """Return a name such as "M12 × 1.75", or None if the thread is of no metric size."""
    has_v_flanks = _V_FLANK_DEGREES[0] < flank_degrees(thread) < _V_FLANK_DEGREES[1]
    has_v_flanks &= _share_on_the_flanks(thread, 0.5) > _STRAIGHT * _share_on_the_flanks(thread, 0.8)
    is_as_deep = _V_DEPTH_IN_PITCHES[0] < thread.depth / thread.pitch < _V_DEPTH_IN_PITCHES[1]
    pitch = next((each for each in _DIAMETERS if math.isclose(each, thread.pitch, rel_tol=_SAME_PITCH)), None)
    if pitch is None or thread.starts > 1 or not (has_v_flanks and is_as_deep):
        return None
    allowances = {size: thread.helix.facing * (size - thread.major) for size in _DIAMETERS[pitch]}
    most = min(
        _MOST_ALLOWANCE_OF_A_NUT if thread.internal else _MOST_ALLOWANCE_OF_A_POST,
        _MOST_ALLOWANCE_IN_PITCHES * pitch,
    )
    near = [size for size, each in allowances.items() if -_SAME_DIAMETER < each < most]
    if not near:
        return None
    name = "threads.metric_left" if thread.hand == "left" else "threads.metric"
    return Message(name, diameter=min(near, key=allowances.__getitem__), pitch=pitch)
