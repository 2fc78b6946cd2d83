"""The clearances that a guide advises for a joint that is tight or loose."""

import pytest

from stammtisch.export.guide.tuning import next_clearances
from stammtisch.kit.joints import HingeJoint, ScrewJoint, SlideJoint

HALVES = {"moving": "a", "fixed": "b", "origin": (0, 0, 0), "axis": (0, 0, 1)}
M12 = ScrewJoint(**HALVES, clearance=0.3, pitch=1.75, turns=4, diameter=12)
HINGE = HingeJoint(**HALVES, clearance=0.3, degrees=100, axle=1.75)
SLIDE = SlideJoint(**HALVES, travel=20)


@pytest.mark.parametrize(
    ("joint", "clearance", "play", "tight", "loose"),
    [
        (M12, 0.3, 0.095, 0.4, 0.24),
        # Any less would bind.
        (M12, 0.24, 0.035, 0.34, None),
        (HINGE, 0.2, 0.105, 0.3, 0.13),
        (HINGE, 0.13, 0.035, 0.23, None),
        # Any more would hold on one side only.
        (M12, 0.36, 0.09, 0.42, 0.3),
        (M12, 0.42, 0.215, None, 0.32),
        (M12, 0.5, 0.295, None, 0.4),
        # It binds already, as its owner asked.
        (M12, 0.15, -0.055, 0.25, 0.05),
        (SLIDE, 0.05, None, 0.15, None),
        (SLIDE, 0.6, None, None, 0.5),
    ],
)
def test_the_next_clearance_neither_binds_nor_slips(joint, clearance, play, tight, loose):
    assert next_clearances(joint.changed(clearance=clearance), play) == {"tight": tight, "loose": loose}
