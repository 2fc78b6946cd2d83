"""The clearances that a guide advises for a joint that is tight or loose."""

import pytest

from stammtisch.formats.guide.fit_advice import next_clearances
from stammtisch.joints.hinge.joint import HingeJoint
from stammtisch.joints.screw.joint import ScrewJoint
from stammtisch.joints.slide.joint import SlideJoint
from stammtisch.kit.findings import Finding
from stammtisch.printing.process import Process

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
        (M12, 0.55, 0.345, 0.6, 0.45),
        (M12, 0.6, 0.395, None, 0.5),
        (M12, 0.7, 0.495, None, 0.6),
        # It binds already, as its owner asked.
        (M12, 0.15, -0.055, 0.25, 0.05),
        (SLIDE, 0.05, None, 0.15, None),
        (SLIDE, 0.6, None, None, 0.5),
    ],
)
def test_the_next_clearance_neither_binds_nor_slips(joint, clearance, play, tight, loose):
    finding = play and Finding(
        name="printed play", subject="a", status="pass", measured=play, limit=0.03, unit="mm"
    )
    tries = next_clearances(joint.changed(clearance=clearance), finding, Process())
    assert tries == {"tight": tight, "loose": loose}
