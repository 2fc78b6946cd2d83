"""What can be set on a Shut the Box board."""

from itertools import product
from typing import Literal

from stammtisch.games.shut_the_box.dimensions import BoardSize, CaseSize, TraySize
from stammtisch.toolkit import (
    FlapSize,
    GameSettings,
    HingeSize,
    axle_setting,
    dice_size_setting,
    hinge_clearance_setting,
    setting,
    slide_clearance_setting,
)

# What is tried for sizes that are left open, best first.
_FLAP_WIDTHS = tuple(tenths / 10 for tenths in range(180, 99, -1))
_FLAP_HEIGHTS = (34.0, 30.0, 26.0)
_MOST_FLAPS_FOR_TWO_DICE = 10


class Settings(GameSettings):
    """A Shut the Box board with a dice well and numbered flaps."""

    standard_kits = ({"flaps": 9}, {"flaps": 10}, {"flaps": 12})
    format_1_values = (*GameSettings.format_1_values, ("style", "case"))
    design_setting = "style"

    flaps: int = setting(9, "Number of flaps.", low=6, high=12, primary=True)
    style: Literal["tray", "case"] = setting(
        "tray", "A low, open tray, or a case with high walls.", primary=True
    )
    flap_width: float | None = setting(
        None, "Width of a flap; up to 18 as the bed allows.", low=10, high=30, unit="mm", step=0.1
    )
    flap_height: float | None = setting(
        None, "Height of a flap; up to 34 as the bed allows.", low=26, high=50, unit="mm", step=0.5
    )
    well_depth: float | None = setting(
        None,
        "Front wall to shut flaps; 80, in a case up to 90 as the bed allows.",
        low=80,
        high=200,
        unit="mm",
    )
    axle: float = axle_setting()
    hinge_clearance: float = hinge_clearance_setting()
    slide_clearance: float = slide_clearance_setting()
    lid: bool = setting(False, "Add a cover, which clicks onto a tray and slides into a case.", primary=True)
    dice_size: float = dice_size_setting()

    @property
    def board(self) -> TraySize | CaseSize:
        """The best board that fits the bed, or else the smallest. A size that was set stays."""
        widths = [self.flap_width] if self.flap_width else _FLAP_WIDTHS
        heights = [self.flap_height] if self.flap_height else _FLAP_HEIGHTS
        style: type[TraySize | CaseSize] = TraySize if self.style == "tray" else CaseSize
        wells = [self.well_depth] if self.well_depth else style.WELL_DEPTHS
        hinge, machine = HingeSize(self.axle, self.hinge_clearance), self.machine

        def board(width: float, height: float, well: float) -> TraySize | CaseSize:
            return style(self.flaps, FlapSize(width, height, hinge), well, self.dice_size)

        # A tray leaves room for a skirt if it can. Printed cases rely on the rule that has none.
        smallest = board(widths[-1], heights[-1], wells[-1])
        keeps_margins = self.style == "tray" and machine.suits_stock_settings(smallest.room_on_the_bed)

        def fits(size: BoardSize) -> bool:
            if keeps_margins:
                return machine.suits_stock_settings(size.room_on_the_bed)
            return machine.excess(size.room_on_the_bed) <= 0

        width = next((each for each in widths if fits(board(each, heights[-1], wells[-1]))), widths[-1])
        boards = [board(width, height, well) for height, well in product(heights, wells)]
        return next(filter(fits, boards), boards[-1])

    @property
    def best_for_a_logo(self) -> str:
        return "lid" if self.lid else "board"

    @property
    def name_suffix(self) -> str:
        return f"-{self.flaps}"

    @property
    def dice_needed(self) -> int:
        return 2 if self.flaps <= _MOST_FLAPS_FOR_TWO_DICE else 3

    def automatic_values(self) -> dict[str, float]:
        board = self.board
        return {
            "flap_width": board.flap.width,
            "flap_height": board.flap.height,
            "well_depth": board.well_depth,
        }
