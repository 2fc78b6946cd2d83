"""Shut the Box, put together."""

from dataclasses import replace
from typing import NamedTuple

from stammtisch.games.shut_the_box import board, case, flap, tray
from stammtisch.games.shut_the_box.dimensions import BoardSize, CaseSize, TraySize
from stammtisch.games.shut_the_box.settings import Settings
from stammtisch.toolkit import (
    APART,
    FELT,
    KEEPER,
    Array,
    Assembly,
    Bought,
    Cap,
    Contents,
    Dice,
    Joint,
    Mark,
    Part,
    Placement,
    Plan,
    Process,
    Role,
    Size,
    Slide,
    Spec,
    Volume,
    bought_die,
    flap_blank,
    flap_standing,
    frames,
    inscription_on,
)

PACKED = "packed"

_UNDER_TIP = 5.0
_FINGER_REACH = 4.0
_DIE_HEADROOM = 1.0
_DIE_SPACING = 4.0
_TABLE_GAP = 12.0
_APART_LIFT = 30.0
_EYE = (0, -500, 450)


class _Cover(NamedTuple):
    part: Part
    on_the_table: Array
    closed: Array
    joint: Joint


def plan(settings: Settings) -> Plan:
    size = settings.board
    hinge = board.hinge(size)
    flaps = _flaps(size, settings.process)
    keepers = board.keeper_homes(size)
    keeper = Slide(KEEPER, settings.slide_clearance, settings.process)
    body, cover = _tray(size, settings) if isinstance(size, TraySize) else _case(size, settings)
    parts = [
        body,
        *flaps,
        Part("keeper", Role.KEEPER, Spec(board.keeper, keeper), KEEPER.bounds),
    ]

    places = {part.name: size.flap_x(number) for number, part in enumerate(flaps, start=1)}
    standing = {name: flap_standing(size.flap, x, size.axle) for name, x in places.items()}
    hinges = [
        hinge.joint(name, "board", x, size.flap.SWING_DEGREES, ("flap_width", "flap_height"))
        for name, x in places.items()
    ]
    placements = [
        Placement(id="board", part="board", matrix=frames.move()),
        *(Placement(id=name, part=name, matrix=at) for name, at in standing.items()),
        *(Placement(id=name, part="keeper", matrix=home) for name, home in keepers.items()),
    ]
    joints: list[Joint] = [
        *hinges,
        *(keeper.joint(name, "board", at) for name, at in keepers.items()),
    ]
    packed = {joint.moving: joint.motion(1) @ standing[joint.moving] for joint in hinges}
    if settings.lid:
        parts.append(cover.part)
        placements.append(Placement(id="lid", part="lid", matrix=cover.on_the_table))
        packed["lid"] = cover.closed
        joints.append(cover.joint)

    axle = hinge.axle(size.axle_length)
    felt = Bought(
        id="felt", item="felt", size=size.felt, matrix=frames.move(0, size.well_centre, size.FLOOR + FELT / 2)
    )
    dice = _dice(size, settings.dice_needed)
    lifted = standing | keepers | {item.id: item.matrix for item in (axle, felt, *dice)}
    layout = Assembly(
        assembly=tuple(placements),
        bought=(axle, felt, *dice),
        poses={PACKED: packed, APART: _apart(size, lifted)},
        joints=tuple(joints),
        contents=_contents(size, settings.lid, dice, tuple(standing), tuple(keepers)),
    )
    return Plan(tuple(parts), layout, Dice(len(dice), size.die_edge, settings.print_dice))


def _tray(size: TraySize, settings: Settings) -> tuple[Part, _Cover]:
    front = inscription_on(tray.label_face(size), settings, settings.label, logo_as=("board",))
    top = inscription_on(tray.cover_face(size), settings, setting="", logo_as=("lid",))
    shell = size.cover
    if not top.is_blank:
        shell = replace(shell, roof=max(shell.roof, settings.process.lettered_floor))
    cap = Cap(shell, settings.slide_clearance, settings.process)
    cover = _Cover(
        Part("lid", Role.LID, Spec(tray.cover, cap, top), shell.bounds(cap.clearance), top),
        frames.move(size.width + _TABLE_GAP) @ cap.turned_over(shell.height),
        cap.turned_over(size.height + shell.roof),
        cap.joint("lid", "board", PACKED),
    )
    return Part("board", Role.BOARD, Spec(tray.tray, size.for_any_flaps, front), size.bounds, front), cover


def _case(size: CaseSize, settings: Settings) -> tuple[Part, _Cover]:
    front = inscription_on(case.label_face(size), settings, settings.label, logo_as=("board",))
    top = inscription_on(case.cover_face(size, settings.process), settings, setting="", logo_as=("lid",))
    slide, closed = Slide(size.cover, settings.slide_clearance, settings.process), case.cover_home(size)
    cover = _Cover(
        Part("lid", Role.LID, Spec(case.cover, slide, top), size.cover.bounds, top),
        frames.move((size.width + size.cover.width) / 2 + _TABLE_GAP, -size.cover.length / 2),
        closed,
        slide.joint("lid", "board", closed, PACKED),
    )
    return Part("board", Role.BOARD, Spec(case.case, size.for_any_flaps, front), size.bounds, front), cover


def _flaps(size: BoardSize, process: Process) -> list[Part]:
    blank, face = Spec(flap_blank, size.flap), flap.numeral_face(size.flap, process)
    flaps = []
    for number in range(1, size.flaps + 1):
        spec = Spec(flap.numbered, face, number, blank, process)
        mark = Mark(str(number), face, is_condensed=True)
        flaps.append(Part(f"flap-{number}", Role.FLAP, spec, size.flap.bounds, series="flap", mark=mark))
    return flaps


def _dice(size: BoardSize, count: int) -> tuple[Bought, ...]:
    """Staggered in two rows, so that even large dice have room on a narrow board."""
    step = size.die_edge + _DIE_SPACING
    spots = ((-step / 2, -step / 2), (step / 2, step / 4), (-step / 2, step * 3 / 4))
    return tuple(
        bought_die(number, size.die_edge, x, size.well_centre + y - _DIE_SPACING, size.well_floor)
        for number, (x, y) in enumerate(spots[:count], start=1)
    )


def _contents(
    size: BoardSize, has_lid: bool, dice: tuple[Bought, ...], flaps: tuple[str, ...], keepers: tuple[str, ...]
) -> tuple[Contents, ...]:
    lids = ("lid",) if has_lid else ()
    eyes: tuple[Size, ...] = (_EYE,) if isinstance(size, TraySize) else ()
    under_tips = Volume(
        size=frames.triple((size.inner_width - size.flap.width, _FINGER_REACH, _UNDER_TIP)),
        matrix=frames.move(0, size.tips + _FINGER_REACH / 2, size.deck - _UNDER_TIP / 2),
    )
    return (
        Contents(
            name="axle", items=("axle",), container=("board", *keepers), held="captive", settings=("axle",)
        ),
        Contents(
            name="felt",
            items=("felt",),
            container=("board",),
            lids=lids,
            pose=PACKED,
            held="captive" if has_lid else "open",
            settings=("well_depth",),
        ),
        Contents(
            name="dice",
            items=tuple(die.id for die in dice),
            # Under a cover, the shut flaps close the gaps in which they swing.
            container=("board", *flaps) if has_lid else ("board",),
            lids=lids,
            pose=PACKED,
            held="loose" if has_lid else "open",
            seen_from=eyes,
            headroom=_DIE_HEADROOM if has_lid else 0,
            settings=("dice_size",),
        ),
        Contents(
            name="shut flaps",
            items=flaps,
            container=("board",),
            lids=lids,
            pose=PACKED,
            held="open",
            reach=(under_tips,),
            settings=("flap_height",),
        ),
    )


def _apart(size: BoardSize, matrices: dict[str, Array]) -> dict[str, Array]:
    """Everything lifted off the board, with the flaps still on their axle."""
    _, axle_z = size.axle
    lift = frames.move(z=size.height + _APART_LIFT - axle_z)
    pose = {name: lift @ matrix for name, matrix in matrices.items()}
    for name, side in zip(board.keeper_homes(size), (-1, 1), strict=True):
        pose[name] = frames.move(side * _TABLE_GAP / 2) @ pose[name]
    return pose
