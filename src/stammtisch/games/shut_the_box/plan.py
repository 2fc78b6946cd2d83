"""The plan of Shut the Box: its parts, and how they go together."""

from collections.abc import Sequence

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.games.shut_the_box import bank
from stammtisch.games.shut_the_box.board import seam_joints
from stammtisch.games.shut_the_box.dimensions import BoardSize
from stammtisch.games.shut_the_box.flaps import flap_parts
from stammtisch.games.shut_the_box.multiplayer_size import EYE
from stammtisch.games.shut_the_box.pads import pads_under
from stammtisch.games.shut_the_box.parts import PACKED, board_parts, cover_of
from stammtisch.games.shut_the_box.placed_row import PlacedRow, rows_of
from stammtisch.games.shut_the_box.settings import Settings
from stammtisch.games.shut_the_box.split import pieces_of
from stammtisch.joints.slide.sizes import KEEPER
from stammtisch.joints.slide.solids import Slide
from stammtisch.kit.assembly import APART, Assembly, Contents
from stammtisch.kit.colours import Role
from stammtisch.kit.joint import Joint
from stammtisch.kit.plan import Dice, Part, Plan, Spec
from stammtisch.kit.records import Bought, Placement, bought_die
from stammtisch.printing.rules import FELT

_DIE_HEADROOM = 1.0
_DIE_SPACING = 4.0
_KEEPER_ASIDE = 6.0
_APART_LIFT = 30.0
_APART_ABOVE_WALLS = 6.0
_APART_GAP = 18.0


def plan(settings: Settings) -> Plan:
    size = settings.board
    rows, pieces, cover = rows_of(size), board_parts(size, settings), cover_of(size, settings)
    keeper = Slide(KEEPER, settings.slide_gap, settings.process)
    parts = [
        *(part for part, _ in pieces),
        *flap_parts(size, settings.process),
        Part("keeper", Role.KEEPER, Spec(bank.keeper, keeper), KEEPER.bounds),
    ]

    boards = [copy for _, copy in pieces]
    flaps = [flap for row in rows for flap in row.flaps]
    hinges = [hinge for row in rows for hinge in row.hinges]
    placements = [*boards, *flaps, *(each for row in rows for each in row.keepers)]
    joints: list[Joint] = [*hinges, *(each for row in rows for each in row.keeper_joints(keeper))]
    joints += seam_joints(size, settings.slide_gap)
    packed = {name: matrix for row in rows for name, matrix in row.shut_flaps.items()}
    if cover:
        parts.append(cover.part)
        placements.append(Placement(id="lid", part="lid", matrix=cover.on_the_table))
        packed["lid"] = cover.closed
        joints.append(cover.joint)

    in_the_recess = frames.move(0, size.well_centre, size.floor + FELT / 2)
    felt = Bought(id="felt", item="felt", size=size.felt, matrix=in_the_recess)
    pads = [pad for piece in pieces_of(size) for pad in pads_under(piece)]
    dice = _dice(size, settings.dice_needed)
    layout = Assembly(
        assembly=tuple(placements),
        bought=(*(row.axle for row in rows), felt, *pads, *dice),
        poses={PACKED: packed, APART: _exploded_pose(size, rows, boards, (felt, *dice))},
        joints=tuple(joints),
        contents=_contents_to_check(size, settings.lid, rows, boards, dice),
    )
    owners = {flap.id: row.player for row in rows for flap in row.flaps}
    return Plan(tuple(parts), layout, Dice(len(dice), size.die_edge, settings.prints_dice), owners)


def _dice(size: BoardSize, count: int) -> tuple[Bought, ...]:
    """Place the dice in the well, staggered in two rows so that even large ones fit a narrow board."""
    step = size.die_edge + _DIE_SPACING
    spots = ((-step / 2, -step / 2), (step / 2, step / 4), (-step / 2, step * 3 / 4))
    return tuple(
        bought_die(number, size.die_edge, x, size.well_centre + y - _DIE_SPACING, size.well_floor)
        for number, (x, y) in enumerate(spots[:count], start=1)
    )


def _contents_to_check(
    size: BoardSize,
    has_lid: bool,
    rows: Sequence[PlacedRow],
    boards: Sequence[Placement],
    dice: Sequence[Bought],
) -> tuple[Contents, ...]:
    lids = ("lid",) if has_lid else ()
    board = tuple(copy.id for copy in boards)
    flaps = tuple(flap.id for row in rows for flap in row.flaps)
    keepers = tuple(keeper.id for row in rows for keeper in row.keepers)
    eyes = tuple(frames.triple(frames.apply(row.matrix, EYE)) for row in rows)
    axles = tuple(row.axle.id for row in rows)
    return (
        Contents(name="axle", items=axles, container=(*board, *keepers), held="captive", settings=("axle",)),
        Contents(
            name="felt",
            items=("felt",),
            container=board,
            lids=lids,
            pose=PACKED,
            held="captive" if has_lid else "open",
            settings=("well_depth",),
        ),
        Contents(
            name="dice",
            items=tuple(die.id for die in dice),
            # Under a cover, the shut flaps close the gaps in which they swing.
            container=(*board, *flaps) if has_lid else board,
            lids=lids,
            pose=PACKED,
            held="loose" if has_lid else "open",
            seen_from=eyes if size.SHOWS_THE_DICE else (),
            # Each of several players looks over their own row.
            seen_in="middle" if len(rows) > 1 else "well",
            headroom=_DIE_HEADROOM if has_lid else 0,
            settings=("dice_size",),
        ),
        Contents(
            name="shut flaps",
            items=flaps,
            container=board,
            lids=lids,
            pose=PACKED,
            held="open",
            reach=tuple(volume for row in rows for volume in row.finger_room),
            settings=("flap_height",),
        ),
    )


def _exploded_pose(
    size: BoardSize, rows: Sequence[PlacedRow], boards: Sequence[Placement], in_the_well: Sequence[Bought]
) -> dict[str, Array]:
    """Lift everything off the board, with the flaps still on their axles, and draw its pieces apart."""
    _, axle_z = rows[0].size.axle
    lift = frames.move(z=size.height + _APART_LIFT - axle_z)
    above_the_walls = frames.move(z=size.top + _APART_ABOVE_WALLS)
    pose = {item.id: above_the_walls @ item.matrix for item in in_the_well}
    for row in rows:
        # Several rows are drawn towards their players, or their keepers would meet at the corners.
        off = lift @ _player_shift(row, 0, 0 if row.is_alone else -_APART_GAP / 2)
        pose |= {flap.id: off @ flap.matrix for flap in row.flaps}
        pose[row.axle.id] = off @ row.axle.matrix
        for keeper, side in zip(row.keepers, (-1, 1), strict=True):
            pose[keeper.id] = _player_shift(row, side * _KEEPER_ASIDE, 0) @ off @ keeper.matrix
    if size.piece_count > 1:
        for piece, copy in zip(pieces_of(size), boards, strict=True):
            x, y = piece.column - (size.columns - 1) / 2, piece.strip - (size.strips - 1) / 2
            apart = frames.move(x * _APART_GAP, y * _APART_GAP)
            pose[copy.id] = apart @ copy.matrix
            pose |= {pad.id: apart @ pad.matrix for pad in pads_under(piece)}
    return pose


def _player_shift(row: PlacedRow, right: float, away: float) -> Array:
    """Return a translation to the right and away, as the row's player sees it."""
    return frames.move(*frames.apply(row.matrix, (right, away, 0)))
