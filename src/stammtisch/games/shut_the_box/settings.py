"""The settings of a Shut the Box board."""

from collections.abc import Iterator
from typing import Literal

from stammtisch.base.errors import Problem
from stammtisch.base.message_arguments import Change, CombinedChanges, SettingValue
from stammtisch.base.messages import Message
from stammtisch.games.shut_the_box.choosing import (
    BEST_FLAP_WIDTH,
    NARROWEST_ADVISED,
    ROOMY_FLAP_WIDTH,
    BoardRequirements,
    Splittable,
)
from stammtisch.games.shut_the_box.solo_size import CaseSize, TraySize, least_well_depth
from stammtisch.games.shut_the_box.split import overall_size
from stammtisch.joints.hinge.sizes import HingeSize, automatic_hinge_clearance
from stammtisch.printing.models import DEFAULT_PRINTER, known_models
from stammtisch.printing.rules import MOVING_GAP
from stammtisch.settings.common import GameSettings
from stammtisch.settings.declarations import setting
from stammtisch.settings.shared import (
    axle_setting,
    dice_size_setting,
    hinge_clearance_setting,
    slide_clearance_setting,
)

_MOST_FLAPS_FOR_TWO_DICE = 10


class Settings(GameSettings):
    """A Shut the Box board with a dice well and numbered flaps."""

    standard_kits = ({"flaps": 9}, {"flaps": 10}, {"flaps": 12})
    design_setting = "style"
    seat_setting = "players"
    logo_settings = ("lid", "style")

    flaps: int = setting(9, low=6, high=12, primary=True)
    players: Literal[1, 2, 4] = setting(1, primary=True)
    style: Literal["tray", "case"] = setting(
        "tray", Message("settings.style.of_a_board"), topic="look", primary=True
    )
    flap_width: float | None = setting(None, low=10, high=30, unit="mm", step=0.1)
    flap_height: float | None = setting(None, low=26, high=50, unit="mm", step=0.5)
    well_depth: float | None = setting(None, low=50, high=410, unit="mm")
    deck_height: float | None = setting(None, low=18, high=42, unit="mm", step=TraySize.DECK_STEP)
    axle: float = axle_setting()
    hinge_clearance: float | None = hinge_clearance_setting()
    slide_clearance: float | None = slide_clearance_setting()
    lid: bool = setting(False, primary=True)
    dice_size: float = dice_size_setting()

    @property
    def axle_gap(self) -> float:
        return self.hinge_clearance or automatic_hinge_clearance(self.layer_height)

    @property
    def slide_gap(self) -> float:
        return self.slide_clearance or MOVING_GAP

    @property
    def _requirements(self) -> BoardRequirements:
        hinge = HingeSize(self.axle, self.axle_gap)
        sizes = self.flap_width, self.flap_height, self.well_depth, self.deck_height
        return BoardRequirements(self.flaps, *sizes, hinge, self.dice_size, self.machine)

    @property
    def board(self) -> Splittable | CaseSize:
        """The best board for the bed, or else the nearest to fitting it. A size that was set stays."""
        requirements = self._requirements
        if self.players > 1:
            return requirements.in_fewest_pieces(self.players)
        whole = requirements.in_one_piece(TraySize if self.style == "tray" else CaseSize)
        may_be_split = self.style == "tray" and requirements.has_sizes and not self.lid
        if may_be_split and not requirements.fits_the_bed(whole.bounds.size):
            return requirements.in_fewest_pieces(1)
        return whole

    @property
    def best_for_a_logo(self) -> str:
        return "lid" if self.lid else "board"

    @property
    def name_suffix(self) -> str:
        return f"-{self.flaps}-for-{self.players}" if self.players > 1 else f"-{self.flaps}"

    @property
    def dice_needed(self) -> int:
        return 2 if self.flaps <= _MOST_FLAPS_FOR_TWO_DICE else 3

    def automatic_values(self) -> dict[str, float]:
        board = self.board
        return {
            "flap_width": board.flap.width,
            "flap_height": board.flap.height,
            "well_depth": board.well_depth,
            **({"deck_height": board.deck_above_felt} if isinstance(board, TraySize) else {}),
            "hinge_clearance": self.axle_gap,
            "slide_clearance": self.slide_gap,
        }

    def conflicts(self) -> Iterator[Problem]:
        return self._conflicts_of_several() if self.players > 1 else self._conflicts_of_one()

    def _conflicts_of_one(self) -> Iterator[Problem]:
        least_sizes = {"well_depth": least_well_depth(self.dice_size)}
        if self.style == "tray":
            least_sizes["deck_height"] = TraySize.least_deck_height(self.dice_size)
        for name, least in least_sizes.items():
            if (given := getattr(self, name)) and given < least:
                message = Message(
                    f"shut-the-box.small_{name}",
                    given=SettingValue(name, given),
                    dice=SettingValue("dice_size", self.dice_size),
                    way=Change(name, least),
                )
                yield Problem(message, name, depends_on=("dice_size", "players", "style"))

    def _conflicts_of_several(self) -> Iterator[Problem]:
        # A board for several players needs the same settings as a board in pieces. One message lists them.
        if changes := self._changes_for_pieces:
            first, *_ = changes
            message = Message(
                f"shut-the-box.no_{first}_for_several",
                players=SettingValue("players", self.players),
                changes=CombinedChanges(Change(*change) for change in changes.items()),
                alone=Change("players", 1),
            )
            yield Problem(message, first, depends_on=("players", *changes))
        if self.well_depth and (least := self._requirements.least_well_depth(self.players)) > self.well_depth:
            depth, way = SettingValue("well_depth", self.well_depth), Change("well_depth", least)
            message = Message(
                "shut-the-box.small_well", depth=depth, least=least, players=self.players, way=way
            )
            sizes = ("players", "flaps", "flap_width", "flap_height", "axle", "dice_size", "printer", "bed")
            yield Problem(message, "well_depth", depends_on=sizes)

    def notices(self) -> Iterator[Message]:
        board = self.board
        if self.deck_height and not isinstance(board, TraySize):
            yield Message("shut-the-box.no_deck_height", given=SettingValue("deck_height", self.deck_height))
        if self._has_narrower_flaps_than_usual:
            yield self._narrow_flaps()
        if board.piece_count == 1:
            return
        size, bed = tuple(map(round, overall_size(board))), self.machine.bed_description
        notice = Message("shut-the-box.in_pieces", size=size, bed=bed, count=board.piece_count)
        if width := self._requirements.width_for_one_piece(self.players):
            notice = Message("shut-the-box.whole_with", notice=notice, way=Change("flap_width", width))
        yield notice

    def offers(self) -> Iterator[Message]:
        is_narrow = self.flap_width is None and self.board.flap.width < NARROWEST_ADVISED
        if is_narrow and not self._has_narrower_flaps_than_usual:
            yield self._narrow_flaps()

    @property
    def _has_narrower_flaps_than_usual(self) -> bool:
        """Whether the bed leaves the flaps less width than the default printer's does."""
        usual = self.changed(**known_models()[DEFAULT_PRINTER].settings)
        return self.board.flap.width < min(usual.board.flap.width, ROOMY_FLAP_WIDTH)

    def _narrow_flaps(self) -> Message:
        """Say how far the flaps have shrunk to fit the bed, and offer the board in pieces if that fits."""
        width, bed = self.board.flap.width, self.machine.bed_description
        notice = Message("shut-the-box.narrow_flaps", width=width, best=BEST_FLAP_WIDTH, bed=bed)
        changes = self._changes_for_pieces | {"flap_width": ROOMY_FLAP_WIDTH}
        board = self.changed(**changes).board
        if isinstance(board, CaseSize) or self._requirements.excess_over_bed(board) > 0:
            return notice
        way = CombinedChanges(Change(*change) for change in changes.items())
        kind = "shut-the-box.pieces_with" if board.piece_count > 1 else "shut-the-box.still_whole_with"
        return Message(kind, notice=notice, way=way, count=board.piece_count)

    @property
    def _changes_for_pieces(self) -> dict[str, object]:
        needed: dict[str, object] = {"style": "tray", "lid": False}
        return {name: value for name, value in needed.items() if getattr(self, name) != value}

    def in_pieces(self) -> tuple[Message, dict[str, object]] | None:
        if (count := self.board.piece_count) > 1:
            return Message("shut-the-box.no_more_pieces", count=count), {}
        changes = self._changes_for_pieces
        if self.players == 1 and not self._requirements.has_sizes:
            changes["flap_width"] = ROOMY_FLAP_WIDTH
        return (Message(f"shut-the-box.stays_whole.{next(iter(changes))}"), changes) if changes else None
