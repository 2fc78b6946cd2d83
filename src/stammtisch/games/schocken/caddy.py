"""The caddy's body: the box, two sockets for cups, and a handle like a beer mug's."""

from __future__ import annotations

import math

from stammtisch.artwork.inscription import Inscription
from stammtisch.base import frames
from stammtisch.cad.cup_sizes import Finish, RoundWall
from stammtisch.cad.inscribing import inscribed
from stammtisch.cad.kernel import cq, func
from stammtisch.cad.pattern import patterned
from stammtisch.cad.shapes import (
    OVERSHOOT,
    Waypoint,
    arc_waypoints,
    chamfer_ends,
    placed,
    polar,
    prism,
    rectangle,
    revolved,
    subtract,
    unite,
)
from stammtisch.cad.workpiece import Workpiece
from stammtisch.games.schocken import base
from stammtisch.games.schocken.caddy_size import CaddySize
from stammtisch.games.schocken.dimensions import FLOOR, PostBore
from stammtisch.printing.rules import BED_CHAMFER, EASED_EDGE

# A socket's floor is only a ledge for the cup's foot, so that spilt beer runs out.
_DRAIN_RADIUS = 24.0
# The plinth and the web end this far outside a wall's inner face, below its deepest pattern.
_INTO_A_WALL = 0.6
# The plinth stays within the plain band at the foot of the walls.
_PLINTH_HEIGHT = 3.0
_PLINTH_INSET = 1.0
_WEB_WIDTH = 9.0
_WEB_FRONT = -14.0
_WEB_BELOW_MOUTH = 2.0
_HANDLE_EDGE = 3.0
_HANDLE_HEEL = 6.0
# The opening's roof is a little steeper than it need be.
_ROOF_DEGREES = 50


def caddy(size: CaddySize, bore: PostBore, finish: Finish, inscription: Inscription) -> Workpiece:
    socket = _socket(size, finish)
    sockets = [placed(socket, frames.move(*centre)) for centre in size.sockets]
    body = unite(base.box_body(size, bore, finish), _plinth(size), *sockets, _web(size), _handle(size))
    return base.screw(size).thread_post(inscribed(body, inscription))


def _socket(size: CaddySize, finish: Finish) -> cq.Shape:
    inner, mouth = size.socket.inner_radius, size.SOCKET_HEIGHT

    def outer(height: float) -> float:
        return inner(height) + RoundWall.FULL

    profile = [
        (_DRAIN_RADIUS + BED_CHAMFER, 0),
        (outer(EASED_EDGE) - EASED_EDGE, 0),
        (outer(EASED_EDGE), EASED_EDGE),
        (outer(mouth - EASED_EDGE), mouth - EASED_EDGE),
        (outer(mouth) - EASED_EDGE, mouth),
        (inner(mouth) + EASED_EDGE, mouth),
        (inner(mouth - EASED_EDGE), mouth - EASED_EDGE),
        (inner(FLOOR), FLOOR),
        (_DRAIN_RADIUS, FLOOR),
        (_DRAIN_RADIUS, BED_CHAMFER),
    ]
    return patterned(revolved(profile), size.socket, finish)


def _hollows(size: CaddySize) -> list[cq.Shape]:
    """Return cutters that keep the plinth and the web out of the sockets."""
    bottom, top = -OVERSHOOT, size.SOCKET_HEIGHT + OVERSHOOT
    side = [(size.socket.inner_radius(z) + _INTO_A_WALL, z) for z in (bottom, top)]
    cone = revolved([(0, bottom), *side, (0, top)])
    return [placed(cone, frames.move(*centre)) for centre in size.sockets]


def _plinth(size: CaddySize) -> cq.Shape:
    """Make the plate that joins the box to the sockets. Its sides end inside their walls."""
    _, (x, y) = size.sockets
    of_the_box = size.outer_radius - _PLINTH_INSET
    of_a_socket = size.socket.inner_radius(0) + RoundWall.FULL - _PLINTH_INSET
    outwards = math.degrees(math.atan2(y, x) - math.acos((of_the_box - of_a_socket) / math.hypot(x, y)))
    right = [polar(of_the_box, outwards), polar(of_a_socket, outwards, (x, y)), (x, y)]
    outline = [*right, *((-across, along) for across, along in reversed(right))]
    plate = chamfer_ends(prism(outline, "xy", 0, _PLINTH_HEIGHT))
    in_the_box = revolved(rectangle((0, -OVERSHOOT), (size.inner_radius + _INTO_A_WALL, size.seat)))
    return subtract(plate, in_the_box, *_hollows(size))


def _web(size: CaddySize) -> cq.Shape:
    """Make the wall between the sockets, which passes their load on to the handle."""
    _, (_, y) = size.sockets
    back = y + (size.HANDLE_FRONT + size.OPENING_FRONT) / 2
    outline = rectangle((-_WEB_WIDTH / 2, y + _WEB_FRONT), (_WEB_WIDTH / 2, back))
    block = prism(outline, "xy", 0, size.SOCKET_HEIGHT - _WEB_BELOW_MOUTH)
    return subtract(chamfer_ends(block, top=0), *_hollows(size))


def _handle(size: CaddySize) -> cq.Shape:
    """Make the handle, which stands on the bed. Its opening has a pointed roof, and so needs no support."""
    _, (_, y) = size.sockets
    front, back = y + size.HANDLE_FRONT, y + size.HANDLE_BACK
    radius = (back - front) / 2
    outline: list[Waypoint] = [
        (front, 0),
        (back - _HANDLE_HEEL, 0),
        (back, 2 * _HANDLE_HEEL),
        *arc_waypoints((front + radius, size.HANDLE_HEIGHT - radius), radius, 0, 180),
    ]
    near, far = y + size.OPENING_FRONT, y + size.OPENING_BACK
    half, eaves = (far - near) / 2, size.OPENING_EAVES
    ridge = near + half, eaves + half * math.tan(math.radians(_ROOF_DEGREES))
    sill = arc_waypoints((near + half, size.OPENING_BOTTOM + half), half, 180, 360)
    opening = prism([*sill, (far, eaves), ridge, (near, eaves)], "yz", -size.HANDLE_WIDTH, size.HANDLE_WIDTH)
    loop = subtract(prism(outline, "yz", -size.HANDLE_WIDTH / 2, size.HANDLE_WIDTH / 2), opening)
    return func.chamfer(loop, loop.faces("|X").edges(), _HANDLE_EDGE)
