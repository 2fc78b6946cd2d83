"""Warnings about layers appear where they should, and their remedies work."""

import re

import pytest

import stammtisch
from support import long_but

FEW_DISCS = {"discs": 2, "marked": 0}


def warnings_of(game, settings, aspect):
    kit = stammtisch.build(game, **settings)
    assert kit.passed
    return [each.message for each in kit.findings if (each.aspect, each.status) == (aspect, "warn")]


def changes_in(message):
    return [{name: float(value)} for name, value in re.findall(r"(\w+) = (\d+(?:\.\d+)?)", message)]


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "settings", "aspect", "remedies"),
    [
        ("schocken", {"clearance": 0, **FEW_DISCS}, "thread", ["clearance"]),
        ("schocken", {"clearance": 0.2, **FEW_DISCS}, "thread", ["clearance", "layer_height"]),
        (
            "schocken",
            {"clearance": 0.3, "nozzle": 0.6, "layer_height": 0.3, **FEW_DISCS},
            "thread",
            ["clearance", "layer_height"],
        ),
        (
            "five-dice",
            {"clearance": 0.3, "nozzle": 0.8, "layer_height": 0.4},
            "thread",
            ["clearance", "layer_height"],
        ),
        ("shut-the-box", {"hinge_clearance": 0.05, "flaps": 6}, "axle hole", ["hinge_clearance"]),
        ("schocken", {"layer_height": 0.24, **FEW_DISCS}, "thread step", ["layer_height"]),
        ("schocken", {"nozzle": 0.2, "layer_height": 0.16, **FEW_DISCS}, "thread step", ["layer_height"]),
        ("shut-the-box", {"slide_clearance": 0.05, "flaps": 6}, "guides", ["slide_clearance"]),
        (
            "schocken",
            {"nozzle": 0.8, "layer_height": 0.4, "disc_thickness": 3.2},
            "printed stack",
            ["disc_thickness"],
        ),
    ],
    ids=str,
)
def test_each_remedy_ends_its_warning(game, settings, aspect, remedies):
    changes = changes_in(warnings_of(game, settings, aspect)[0])
    assert [name for change in changes for name in change] == remedies
    for change in changes:
        assert warnings_of(game, settings | change, aspect) == []


@pytest.mark.long
def test_a_flank_may_step_out_by_a_whole_nozzle():
    # 0.23 × tan 60° = 0.398
    assert warnings_of("schocken", {"layer_height": 0.23, **FEW_DISCS}, "thread step") == []


@pytest.mark.long
def test_the_stack_is_judged_by_whole_layers():
    # After a first layer of 0.2 mm, layers end at 3.0 and 3.4. So 14 discs of 3.2 mm may take 47.6 mm.
    coarse = {"nozzle": 0.8, "layer_height": 0.4}
    assert warnings_of("schocken", coarse, "printed stack") == []
    (message,) = warnings_of("schocken", coarse | {"disc_thickness": 3.2}, "printed stack")
    assert "print 3.40 mm thick" in message
    assert message.endswith("Set disc_thickness = 3.4.")


@pytest.mark.long
def test_our_own_discs_are_never_too_thick_for_their_box():
    # In these layers alone, 3 mm print as 3.16.
    odd = {"nozzle": 0.8, "layer_height": 0.37}
    assert warnings_of("schocken", odd, "printed stack") == []
    assert (
        "Set disc_thickness = 3.16"
        in warnings_of("schocken", odd | {"disc_thickness": 3}, "printed stack")[0]
    )


@pytest.mark.parametrize("hundredths", long_but(range(8, 41), 40))
def test_the_automatic_lid_gets_no_warning_in_any_layers(hundredths):
    kit = stammtisch.build(
        "schocken", nozzle=0.8, layer_height=hundredths / 100, style="spindle", **FEW_DISCS
    )
    assert kit.notices == ()
    assert [each.message for each in kit.findings if each.status != "pass"] == []
