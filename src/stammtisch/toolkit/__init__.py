"""All that a game imports. docs/adding-a-game.md shows its use.

The names for settings are here. Those for plans and solids come from `planning` when one is first
asked for, because they load numpy, which `--help` should not wait for.
"""

from typing import TYPE_CHECKING

from stammtisch.base.errors import Problem
from stammtisch.base.messages import Message
from stammtisch.base.sizes import Box, Point, Size, exact, rounded_down, rounded_up
from stammtisch.base.terms import Change, SettingName, Stated, Together
from stammtisch.cad.cup_sizes import CupSize, Finish, RoundWall
from stammtisch.cad.seam_sizes import HalfSeam, OuterWall, turned
from stammtisch.cad.sizes import (
    FELT,
    FELT_PLAY,
    KEEPER,
    M12,
    CapSize,
    FlapSize,
    HingeSize,
    SlideSize,
    ThreadSize,
    mating_height,
)
from stammtisch.printing.play import (
    GOOD_PRINTED_PLAY,
    MIN_PRINTED_PLAY,
    automatic_clearance,
    automatic_hinge_clearance,
    holding_clearance,
    thread_play,
)
from stammtisch.printing.printers import Printer
from stammtisch.printing.process import Process
from stammtisch.printing.rules import (
    BED_CHAMFER,
    EASED_EDGE,
    MAX_CLEARANCE,
    MAX_THREAD_CLEARANCE,
    MIN_HINGE_CLEARANCE,
    MIN_SLIDE_CLEARANCE,
    MOVING_GAP,
)
from stammtisch.settings.common import GameSettings, cups_setting
from stammtisch.settings.declarations import as_flag, setting
from stammtisch.settings.screw_lid import ScrewLidSettings
from stammtisch.settings.shared import (
    Pattern,
    axle_setting,
    dice_size_setting,
    hinge_clearance_setting,
    pattern_setting,
    print_dice_setting,
    slide_clearance_setting,
)

if TYPE_CHECKING:
    from stammtisch.toolkit.planning import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        return getattr(import_module(f"{__name__}.planning"), name)
