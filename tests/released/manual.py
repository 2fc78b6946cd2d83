"""Settings and parts, copied from the manual of release 0.1.0 on purpose: they must not follow the code."""

EVERY_GAME = {
    "printer": "prusa-xl",
    "bed": [300, 310, 320],
    "label": "Uwe",
    "cups": 1,
    "paper": "letter",
    "language": "de",
    "inlay": True,
    "print_dice": True,
}
# No value is the default, so a flag that is ignored shows.
OWN_SETTINGS = {
    "schocken": {
        "clearance": 0.2,
        "discs": 4,
        "marked": 2,
        "disc_diameter": 52,
        "disc_thickness": 4,
        "style": "spindle",
        "dice": 0,
        "dice_size": 14,
    },
    "shut-the-box": {
        "flaps": 6,
        "flap_width": 16,
        "flap_height": 30,
        "well_depth": 85,
        "axle": 3,
        "hinge_clearance": 0.2,
        "lid": True,
        "dice_size": 14,
    },
    "five-dice": {"clearance": 0.2, "cup_mouth": 66, "cup_height": 84, "dice_size": 14},
    "calibration": {
        "clearance_from": 0.2,
        "clearance_to": 0.4,
        "clearance_step": 0.2,
        "hinge_from": 0.15,
        "hinge_to": 0.45,
        "hinge_step": 0.15,
        "axle": 3,
    },
}
PARTS = {
    "schocken": {"base", "lid", "disc", "disc-marked", "die", "cup"},
    "shut-the-box": {"board", "keeper", "lid", "die", "cup", *(f"flap-{n}" for n in range(1, 7))},
    "five-dice": {"cup", "lid", "die", "extra-cup"},
    "calibration": {"post", "nut-0.20", "nut-0.40", "axle-gauge", "cup"},
}
