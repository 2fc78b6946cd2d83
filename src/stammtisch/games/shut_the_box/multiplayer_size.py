"""The sizes of a tray for two or four players, whose rows fall outwards from one well."""

import math
from dataclasses import dataclass
from functools import cached_property

from stammtisch.base.sizes import Size, exact
from stammtisch.games.shut_the_box.dimensions import (
    BACK,
    CHEEK,
    FRONT,
    LEFT,
    RIGHT,
    THIN_WALL,
    BoardSize,
    RowSize,
    row_length,
)
from stammtisch.games.shut_the_box.solo_size import TraySize
from stammtisch.joints.hinge.sizes import FlapSize
from stammtisch.joints.seam.sizes import OuterWall
from stammtisch.printing.rules import FELT, mating_height

# The position of the front player's eyes.
EYE: Size = (0, -500, 450)


@dataclass(frozen=True)
class MultiplayerSize(BoardSize):
    """A tray for several players. The well's walls stand under the open flaps' tips, so none overhangs it."""

    players: int = 4

    WHOLE_FLOOR = TraySize.WHOLE_FLOOR
    BORDER = TraySize.BORDER
    WELL_RADIUS = TraySize.WELL_RADIUS
    TIP_OVERHANG = TraySize.TIP_OVERHANG
    STOP_ABOVE_FLAP = TraySize.STOP_ABOVE_FLAP

    LEAST_WELL = 110.0
    # The keepers need the board to be as high as the lowest tray.
    LEAST_HEIGHT = WHOLE_FLOOR + FELT + TraySize.LEAST_DECK_HEIGHT + FlapSize.BLADE + STOP_ABOVE_FLAP
    # A row that is shorter still than its side of the well leaves a stretch of plain wall.
    THICKEST_CHEEK = 14.0
    CLASP_BELOW_DECK = 1.0
    VIEW_MARGIN = 2.0
    # A parapet round the well stops dice. It stays below the open flaps' tips, which hide more than it.
    PARAPET = 2.0
    PARAPET_PER_DIE = 0.5
    PARAPET_BELOW_TIPS = 12.0
    LOWEST_PARAPET = 2.0

    @property
    def has_side_rows(self) -> bool:
        return self.players > 2

    @property
    def symmetry_angles(self) -> tuple[int, ...]:
        is_square = self.has_side_rows and self.columns == self.strips
        return (FRONT, BACK, RIGHT, LEFT) if is_square else (FRONT, BACK)

    @cached_property
    def rows(self) -> tuple[RowSize, ...]:
        sides = (FRONT, LEFT, BACK, RIGHT) if self.has_side_rows else (FRONT, BACK)
        return tuple(map(self._row, sides))

    def _row(self, side: int) -> RowSize:
        pieces = self.columns if side in (FRONT, BACK) else self.strips
        to_the_corner = self.well_width / 2 + self.BORDER - row_length(self.flaps, self.flap, pieces - 1) / 2
        has_plain_walls = self.has_side_rows and to_the_corner > self.THICKEST_CHEEK
        return RowSize(
            self.flaps,
            self.flap,
            tips=-self.depth / 2 - self.TIP_OVERHANG,
            deck_front=-self.depth / 2,
            divider_top=self.height - self.STOP_ABOVE_FLAP,
            stop_top=self.height,
            height=self.height,
            seams=self.seams_in_a_row(pieces, self.width),
            cheek=CHEEK if has_plain_walls else to_the_corner,
            front_wall=self.BORDER,
            back_recess=self.flap.open_reach - self.flap.hinge.swing_radius - THIN_WALL,
            turn=side,
        )

    @property
    def width(self) -> float:
        return self.depth if self.has_side_rows else self.well_width + 2 * self.BORDER

    @property
    def depth(self) -> float:
        bank = self.flap.open_reach + self.flap.reach - self.TIP_OVERHANG
        return self.well_depth + 2 * bank

    @property
    def height(self) -> float:
        return mating_height(max(self.LEAST_HEIGHT, self.well_floor + self.die_edge + TraySize.RIM_ABOVE_DIE))

    @property
    def top(self) -> float:
        behind_the_flaps = self._axle_height + self.flap.open_height - self.PARAPET_BELOW_TIPS
        top = mating_height(min(self.height + self.PARAPET_PER_DIE * self.die_edge, behind_the_flaps))
        return top if top >= self.height + self.LOWEST_PARAPET else self.height

    @property
    def _axle_height(self) -> float:
        return self.height - self.STOP_ABOVE_FLAP - self.flap.hinge.knuckle_radius

    @property
    def well_width(self) -> float:
        return self.well_depth if self.has_side_rows else max(self.LEAST_WELL, self._well_beside_a_row)

    @property
    def well_length(self) -> float:
        return self.well_depth

    @property
    def well_centre(self) -> float:
        return 0

    @property
    def _well_beside_a_row(self) -> float:
        """The well's width beside a row. Its margin keeps open flaps apart at the corners, as they sag."""
        seams = max(self.columns, self.strips if self.has_side_rows else 1) - 1
        return row_length(self.flaps, self.flap, seams) + 2 * (CHEEK - self.BORDER)

    @property
    def least_well_depth(self) -> int:
        beside_the_side_rows = self._well_beside_a_row if self.has_side_rows else 0
        return math.ceil(exact(max(self.LEAST_WELL, beside_the_side_rows, self._well_for_the_view)))

    @property
    def _well_for_the_view(self) -> float:
        """The least well depth at which a player sees a die in the middle over their own open flaps."""
        tips, die_top = self._axle_height + self.flap.reach, self.well_floor + self.die_edge
        _, eye_y, eye_z = EYE
        near_edge = self.die_edge / 2 + self.VIEW_MARGIN
        return 2 * (near_edge + (-eye_y - near_edge) * (tips - die_top) / (eye_z - die_top))

    def _row_at(self, side: int) -> RowSize | None:
        return next((row for row in self.rows if row.turn == side), None)

    def wall(self, side: int) -> OuterWall:
        clasp_height = self.rows[0].deck - self.CLASP_BELOW_DECK
        if self._row_at(side):
            return OuterWall(self.depth / 2, self.well_depth / 2, clasp_height)
        return OuterWall(self.width / 2, self.well_width / 2, self.height - self.CLASP_BELOW_DECK)

    def seams_in(self, side: int) -> tuple[float, ...]:
        if row := self._row_at(side):
            return tuple(row.divider_x(after) for after in row.seams)
        return tuple((number / self.strips - 0.5) * self.depth for number in range(1, self.strips))
