"""Choose the board that suits a bed. Recipes do not store automatic sizes, so these rules must not change."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product, takewhile

from stammtisch.base.sizes import Size
from stammtisch.games.shut_the_box.multiplayer_size import MultiplayerSize
from stammtisch.games.shut_the_box.solo_size import CaseSize, TraySize
from stammtisch.games.shut_the_box.split import has_room_for_its_seams, pieces_of
from stammtisch.joints.hinge.sizes import FlapSize, HingeSize
from stammtisch.printing.printers import Printer

Splittable = TraySize | MultiplayerSize

# These sizes are tried, best first.
_FLAP_WIDTHS = tuple(tenths / 10 for tenths in range(180, 99, -1))
BEST_FLAP_WIDTH = _FLAP_WIDTHS[0]
_FLAP_HEIGHTS = (34.0, 30.0, 26.0)
# A board that may come in pieces has no need of narrow flaps.
ROOMY_FLAP_WIDTH = 16.0
# Any nozzle can draw a 12 on a flap of this width.
NARROWEST_ADVISED = 14
_MOST_IN_A_LINE = 5
# A piece without a wall is held by its neighbours' tongues alone, so no two of them may meet.
_MOST_WITHOUT_A_WALL = 1
# The ways to split a board, as (columns, strips). Fewest pieces come first, then seams that an axle locks.
_DIVISIONS = sorted(
    (
        (columns, strips)
        for columns, strips in product(range(1, _MOST_IN_A_LINE + 1), repeat=2)
        if max(columns - 2, 0) * max(strips - 2, 0) <= _MOST_WITHOUT_A_WALL
    ),
    key=lambda division: (division[0] * division[1], division[1]),
)
_NEAREST_TRIED = 3
# The axle locks a seam, and the pieces can slide back by twice this clearance.
_HOLE_CLEARANCE_IN_PIECES = 0.4


@dataclass(frozen=True)
class BoardRequirements:
    """The user's settings that decide the board. A size that is None is chosen automatically."""

    flaps: int
    flap_width: float | None
    flap_height: float | None
    well_depth: float | None
    deck_height: float | None
    hinge: HingeSize
    die_edge: float
    machine: Printer

    @property
    def has_sizes(self) -> bool:
        return any((self.flap_width, self.flap_height, self.well_depth))

    @property
    def _heights(self) -> Sequence[float]:
        return [self.flap_height] if self.flap_height else _FLAP_HEIGHTS

    def fits_the_bed(self, size: Size) -> bool:
        return self.machine.excess(size) <= 0

    def in_one_piece(self, style: type[TraySize | CaseSize]) -> TraySize | CaseSize:
        """Return the best one-piece board for one player that fits the bed, or else the smallest."""
        widths = [self.flap_width] if self.flap_width else _FLAP_WIDTHS
        heights = self._heights
        wells = [self.well_depth] if self.well_depth else style.well_depths(self.die_edge)

        def board(width: float, height: float, well: float) -> TraySize | CaseSize:
            flap = FlapSize(width, height, self.hinge)
            if style is CaseSize:
                return CaseSize(self.flaps, flap, well, self.die_edge)
            return TraySize(self.flaps, flap, well, self.die_edge, deck_height=self.deck_height)

        # A tray leaves room for a skirt if it can. Printed cases rely on the rule that has none.
        smallest = board(widths[-1], heights[-1], wells[-1])
        keeps_margins = style is TraySize and self.machine.suits_stock_settings(smallest.room_on_the_bed)
        has_room = self.machine.suits_stock_settings if keeps_margins else self.fits_the_bed

        def fits(size: TraySize | CaseSize) -> bool:
            return has_room(size.room_on_the_bed)

        width = next((each for each in widths if fits(board(each, heights[-1], wells[-1]))), widths[-1])
        boards = [board(width, height, well) for height, well in product(heights, wells)]
        return next(filter(fits, boards), boards[-1])

    def in_fewest_pieces(self, players: int) -> Splittable:
        """Return the tray of fewest pieces that fits the bed, or else the one that comes nearest."""
        # Among trays with equally few pieces, the tallest flaps that leave room for a skirt win.
        fitting: list[Splittable] = []
        for board in filter(self._fits_on_average, self._candidate_trays(players)):
            if fitting and board.piece_count > fitting[0].piece_count:
                break
            if has_room_for_its_seams(board) and self.excess_over_bed(board) <= 0:
                if all(map(self.machine.suits_stock_settings, _piece_sizes(board))):
                    return board
                fitting.append(board)
        return fitting[0] if fitting else self._nearest_to_fitting(players)

    def width_for_one_piece(self, players: int) -> float | None:
        """Return the widest flaps, in whole millimetres, with which a split board would fit in one piece."""
        for width in range(math.ceil(self.flap_width or ROOMY_FLAP_WIDTH) - 1, NARROWEST_ADVISED - 1, -1):
            trays = replace(self, flap_width=width)._candidate_trays(players)
            whole = takewhile(lambda board: board.piece_count == 1, trays)
            if any(self.fits_the_bed(board.bounds.size) for board in whole):
                return width
        return None

    def least_well_depth(self, players: int) -> float:
        """Return the well depth that was set if it will do, or else the least that the board needs."""
        flap = FlapSize(self.flap_width or ROOMY_FLAP_WIDTH, self._heights[0], self.hinge)
        neediest = (
            MultiplayerSize(self.flaps, flap, 0, self.die_edge, columns, 1, players)
            for columns in (1, _MOST_IN_A_LINE)
        )
        # If the depth will do for any board, the search can be skipped.
        if self.well_depth and all(self.well_depth >= board.least_well_depth for board in neediest):
            return self.well_depth
        return self.in_fewest_pieces(players).well_depth

    def _fits_on_average(self, board: Splittable) -> bool:
        """Say whether an average piece fits. This rules most boards out far faster than sizing each piece."""
        sides = sorted((board.width / board.columns, board.depth / board.strips))
        return all(side <= room for side, room in zip(sides, sorted(self.machine.bed[:2]), strict=True))

    def excess_over_bed(self, board: Splittable) -> float:
        return max(map(self.machine.excess, _piece_sizes(board)))

    def _nearest_to_fitting(self, players: int) -> Splittable:
        smallest = replace(self, flap_height=self._heights[-1])._candidate_trays(players)
        by_size = sorted(smallest, key=lambda tray: max(tray.width / tray.columns, tray.depth / tray.strips))
        return min(islice(filter(has_room_for_its_seams, by_size), _NEAREST_TRIED), key=self.excess_over_bed)

    def _candidate_trays(self, players: int) -> Iterator[Splittable]:
        width = self.flap_width or ROOMY_FLAP_WIDTH
        for (columns, strips), height in product(_DIVISIONS, self._heights):
            is_split = columns * strips > 1
            hinge = replace(self.hinge, fixed_clearance=_HOLE_CLEARANCE_IN_PIECES) if is_split else self.hinge
            flap = FlapSize(width, height, hinge)
            if players == 1:
                well = self.well_depth or TraySize.well_depths(self.die_edge)[0]
                yield TraySize(self.flaps, flap, well, self.die_edge, columns, strips, self.deck_height)
            else:
                well = self.well_depth or 0
                board = MultiplayerSize(self.flaps, flap, well, self.die_edge, columns, strips, players)
                # A well that was set too small is refused later, with the least depth that this board needs.
                yield replace(board, well_depth=float(max(well, board.least_well_depth)))


def _piece_sizes(board: Splittable) -> set[Size]:
    return {piece.bounds.size for piece in pieces_of(board) if piece.original()[0] == piece}
