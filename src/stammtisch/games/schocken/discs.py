"""The plain and the marked disc."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from stammtisch.artwork.faces import Face, RingFace, RoundFace
from stammtisch.artwork.inscription import Inscription
from stammtisch.artwork.layout import PAST_THE_RING
from stammtisch.artwork.regions import region_of
from stammtisch.base import frames
from stammtisch.base.sizes import Point, exact
from stammtisch.cad.cup_sizes import Pattern
from stammtisch.cad.inscribing import inscribed, lettered
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.shapes import (
    OVERSHOOT,
    chamfer_ends,
    eased_side,
    fluted_circle,
    prism,
    rectangle,
    revolved,
    subtract,
)
from stammtisch.cad.workpiece import Workpiece
from stammtisch.games.schocken.dimensions import DiscSize
from stammtisch.printing.process import Process
from stammtisch.printing.rules import BED_CHAMFER, EASED_EDGE, MESH_TOLERANCE

_RIM = 2.4
_HUB = 2.0
_HUB_RADIUS = DiscSize.HOLE_RADIUS + _HUB
_THINNEST_WEB = 1.0
_DEEPEST_RECESS = 2.0
_MARKED_FLUTES = 16
MARKED_FLUTE_DEPTH = 1.2
_MARK_MARGIN = 0.8
_BAR_MARGIN = 2.0
_USUAL_MARK = 10.0
_MARK_PER_STROKE = 10
_LABEL_MARGIN = 0.8
_LABEL_DEGREES = 330
_USUAL_LABEL = 6.0
_BREADTH_PER_HEIGHT = 1.4


def recess_depth(size: DiscSize, pattern: Pattern, process: Process, is_lettered: bool = False) -> float:
    """Return the depth of the recess that makes a patterned disc a gaming chip. It stacks on rim and hub."""
    least_web = process.lettered_floor if is_lettered else process.min_floor
    web = process.whole_layers(max(_THINNEST_WEB, least_web, size.thickness - _DEEPEST_RECESS))
    depth = exact(size.thickness - web)
    return 0 if pattern == "plain" or (is_lettered and depth <= BED_CHAMFER) else depth


def label_face(size: DiscSize, recess: float, process: Process, wall: float = 0) -> RingFace:
    """Return the face for a disc's label: a band at the rim, in any recess, and `wall` from both edges."""
    hub, rim = (_HUB, _RIM) if recess else (BED_CHAMFER, EASED_EDGE)
    tallest = max(_USUAL_LABEL, _MARK_PER_STROKE * process.min_stroke)
    outer = size.radius - max(rim + _LABEL_MARGIN, wall + PAST_THE_RING)
    inner = max(size.HOLE_RADIUS + max(hub + _LABEL_MARGIN, wall), outer - _BREADTH_PER_HEIGHT * tallest)
    return RingFace(
        centre=(0, 0, size.thickness - recess),
        inner_radius=inner,
        length=math.radians(_LABEL_DEGREES) * inner,
        breadth=outer - inner,
        tallest=tallest,
    )


def disc(size: DiscSize, recess: float, label: Inscription) -> Workpiece:
    face = _recess_profile(size, recess) if recess else []
    return inscribed(revolved([*eased_side(size.radius, size.thickness), *face, *_hole_profile(size)]), label)


def mark_face(size: DiscSize, process: Process, wall: float = 0) -> RoundFace:
    """Return the face for a disc's mark. It grows with the nozzle, and stays `wall` from both edges."""
    inner = size.HOLE_RADIUS + max(BED_CHAMFER + _MARK_MARGIN, process.min_wall, wall)
    outer = size.radius - MARKED_FLUTE_DEPTH - max(EASED_EDGE + _MARK_MARGIN, process.min_wall, wall)
    middle = (inner + outer) / 2
    return RoundFace(
        centre=(0, -middle, size.thickness),
        radius=outer,
        off_centre=middle,
        length=size.radius,
        breadth=outer - inner,
        tallest=max(_USUAL_MARK, _MARK_PER_STROKE * process.min_stroke),
        depth=process.mark_depth(size.thickness),
    )


def clear_of_the_edges(
    words: Inscription, rim: float, face_with_wall: Callable[[float], Face]
) -> Inscription:
    """Narrow the words' face if they leave too thin a wall to a disc's hole, or to the radius `rim`."""
    if not (words.text and words.has_room):
        return words
    process, outline = words.process, np.concatenate(region_of(words.lettering.ink).to_polygons())
    radii = np.linalg.norm(outline + words.face.centre[:2], axis=1)
    if min(radii.min() - DiscSize.HOLE_RADIUS, rim - radii.max()) >= process.min_wall - MESH_TOLERANCE:
        return words
    growth = process.stroke_growth if words.is_thickened else 0
    return replace(words, face=face_with_wall(process.min_wall + growth))


def marked_disc(size: DiscSize, recess: float, sign: Inscription) -> Workpiece:
    """Make a disc with a fluted rim, to be found by touch in the stack, and a sunk sign, to stack flat."""
    process = sign.process
    outline = fluted_circle(size.radius, MARKED_FLUTE_DEPTH, _MARKED_FLUTES)
    body = chamfer_ends(prism(outline, "xy", 0, size.thickness), bottom=EASED_EDGE)
    hole = revolved([(0, size.thickness), *_hole_profile(size), (0, 0)])
    sign_width = sign.lettering.extent.width if sign.text else 0
    half_bar = sign_width / 2 + max(_BAR_MARGIN, process.min_wall)
    recesses = [_barred_recess(size, recess, half_bar)] if recess else []
    unmarked = subtract(body, hole, *recesses)
    if not sign.text:
        return Workpiece(unmarked)
    return lettered(unmarked, sign.lettering.repeated(frames.turn(180)), process)


def _barred_recess(size: DiscSize, depth: float, half_bar: float) -> cq.Shape:
    """Return the cutter for a marked disc's recess, which spares a bar across it to carry the signs."""
    outer = size.radius - MARKED_FLUTE_DEPTH - _RIM
    floor, above = size.thickness - depth, size.thickness + OVERSHOOT
    ring = revolved([(outer, floor), (_HUB_RADIUS, floor), (_HUB_RADIUS, above), (outer, above)])
    reach = size.radius + OVERSHOOT
    bar = rectangle((-half_bar, -reach), (half_bar, reach))
    return func.cut(ring, prism(bar, "xy", -OVERSHOOT, size.thickness + 2 * OVERSHOOT))


def _recess_profile(size: DiscSize, depth: float) -> list[Point]:
    """Return the profile of a plain disc's recess, from the rim to the hub."""
    outer, top, floor = size.radius - _RIM, size.thickness, size.thickness - depth
    return [
        (outer + BED_CHAMFER, top),
        (outer, top - BED_CHAMFER),
        (outer, floor),
        (_HUB_RADIUS, floor),
        (_HUB_RADIUS, top - BED_CHAMFER),
        (_HUB_RADIUS - BED_CHAMFER, top),
    ]


def _hole_profile(size: DiscSize) -> list[Point]:
    bore, mouth, top = size.HOLE_RADIUS, size.HOLE_RADIUS + BED_CHAMFER, size.thickness
    return [(mouth, top), (bore, top - BED_CHAMFER), (bore, BED_CHAMFER), (mouth, 0)]
