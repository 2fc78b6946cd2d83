"""Plain building blocks over `cadquery.func`."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from stammtisch.base.errors import GeometryError
from stammtisch.base.frames import ORIGIN, Array, Z
from stammtisch.base.sizes import Point, Size
from stammtisch.cad.kernel import OCP, cq, func
from stammtisch.printing.rules import BED_CHAMFER, EASED_EDGE

# A waypoint is a corner of an outline, or an arc from the previous point given as (a point on it, its end).
Waypoint = Point | tuple[Point, Point]

# Cutters reach this far past a face, so that no boolean has to decide about coinciding ones:
# it may decide by memory address, and then the mesh differs from run to run.
OVERSHOOT = 1.0

SEWING_TOLERANCE = 1e-3

_SAME_PLACE = 1e-5


def enclosed(waypoints: Sequence[Waypoint], plane: str, offset: float = 0) -> cq.Face:
    """Return the face inside an outline in the plane xy, xz or yz, at `offset` along the third axis."""

    def lift(point: Point) -> tuple[float, float, float]:
        coordinates = dict(zip(plane, point, strict=True))
        x, y, z = (coordinates.get(axis, offset) for axis in "xyz")
        return x, y, z

    paths = [[lift(point) for point in _points_of_waypoint(waypoint)] for waypoint in waypoints]
    edges = []
    for before, path in pairwise([paths[-1], *paths]):
        if len(path) == 2:
            edges.append(cq.Edge.makeThreePointArc(before[-1], *path))
        elif math.dist(before[-1], path[0]) > _SAME_PLACE:
            edges.append(cq.Edge.makeLine(before[-1], path[0]))
    return cq.Face.makeFromWires(cq.Wire.assembleEdges(edges))


def _points_of_waypoint(waypoint: Waypoint) -> list[Point]:
    first, second = waypoint
    if isinstance(first, tuple) and isinstance(second, tuple):
        return [first, second]
    return [waypoint]  # type: ignore[list-item]


def polar(radius: float, degrees: float, centre: Point = (0, 0)) -> Point:
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def arc_waypoints(centre: Point, radius: float, start: float, end: float) -> list[Waypoint]:
    """Return the waypoints that lead to an arc's start and run along it. Angles are in degrees."""
    return [
        polar(radius, start, centre),
        (polar(radius, (start + end) / 2, centre), polar(radius, end, centre)),
    ]


def rectangle(corner: Point, opposite: Point) -> list[Point]:
    (x0, y0), (x1, y1) = corner, opposite
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def rounded_rectangle(low: Point, high: Point, radius: float, back_radius: float = 0) -> list[Waypoint]:
    """Outline a rectangle with round corners. The two towards +y have `back_radius`, if that is given."""
    (left, front), (right, back) = low, high
    far = back_radius or radius
    corners = (
        ((right - far, back - far), far),
        ((left + far, back - far), far),
        ((left + radius, front + radius), radius),
        ((right - radius, front + radius), radius),
    )
    waypoints = []
    for quarter, (centre, each) in enumerate(corners):
        waypoints += arc_waypoints(centre, each, 90 * quarter, 90 * (quarter + 1))
    return waypoints


def rounded_corners(corners: Sequence[Point], radius: float) -> list[Waypoint]:
    """Round the convex corners of an anticlockwise outline that has only right angles."""
    waypoints: list[Waypoint] = []
    for at, corner in enumerate(corners):
        arriving = _heading_degrees(corners[at - 1], corner)
        leaving = _heading_degrees(corner, corners[(at + 1) % len(corners)])
        if (leaving - arriving) % 360 == 90:
            centre = polar(radius * math.sqrt(2), arriving + 135, corner)
            waypoints += arc_waypoints(centre, radius, arriving - 90, arriving)
        else:
            waypoints.append(corner)
    return waypoints


def _heading_degrees(start: Point, end: Point) -> int:
    return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))


def fluted_circle(radius: float, depth: float, flutes: int) -> list[Waypoint]:
    """Outline a round grip, whose lobes and hollows are tangent arcs of one radius."""
    half_step = 180 / flutes
    root = radius - depth
    # Neighbouring lobe and hollow touch; the law of cosines makes that a quadratic in their radius.
    spread = 2 * (1 - math.cos(math.radians(half_step)))
    linear = depth * (4 - spread)
    curve = (math.sqrt(linear**2 + 4 * spread * (depth**2 + spread * radius * root)) - linear) / (2 * spread)
    extremes = [polar(root if i % 2 else radius, i * half_step) for i in range(2 * flutes)]
    centres = [polar(root + curve if i % 2 else radius - curve, i * half_step) for i in range(2 * flutes)]
    joins = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise([*centres, centres[0]])]
    return list(zip(extremes, joins, strict=True))


def eased_side(radius: float, height: float, top: float = EASED_EDGE) -> list[Point]:
    """Return the outside of a round part's profile, from the bed up, with a chamfer at both ends."""
    return [(radius - EASED_EDGE, 0), (radius, EASED_EDGE), (radius, height - top), (radius - top, height)]


def prism(waypoints: Sequence[Waypoint], plane: str, start: float, end: float) -> cq.Shape:
    """Extrude an outline from `start` to `end` along the axis that its plane lacks."""
    x, y, z = (0 if axis in plane else end - start for axis in "xyz")
    return func.extrude(enclosed(waypoints, plane, start), (x, y, z))


def revolved(waypoints: Sequence[Waypoint]) -> cq.Shape:
    """Revolve a profile of (radius, height) points about z."""
    return func.revolve(enclosed(waypoints, "xz"), ORIGIN, Z)


def ring_between(start: Point, end: Point) -> cq.Face:
    """Return the face that a line between two (radius, height) points sweeps about z."""
    line = cq.Edge.makeLine(*((radius, 0, height) for radius, height in (start, end)))
    (face,) = func.revolve(line, ORIGIN, Z).Faces()
    return face


def flat_face(corners: Sequence[Size]) -> cq.Face:
    return cq.Face.makeFromWires(cq.Wire.makePolygon(corners, close=True))


def sewn(faces: Sequence[cq.Shape]) -> cq.Shape:
    """Sew these faces into the solid that they enclose."""
    return func.solid(func.shell(*faces, tol=SEWING_TOLERANCE))


def solid_of(faces: Iterable[cq.Face]) -> cq.Shape:
    """Make a solid of outward faces that share their edges already. Unlike sewing, this changes no face."""
    builder, shell, solid = OCP.BRep.BRep_Builder(), OCP.TopoDS.TopoDS_Shell(), OCP.TopoDS.TopoDS_Solid()
    builder.MakeShell(shell)
    for face in faces:
        builder.Add(shell, face.wrapped)
    shell.Closed(True)
    builder.MakeSolid(solid)
    builder.Add(solid, shell)
    return cq.Solid(solid)


def face_at(faces: Iterable[cq.Face], point: Size) -> cq.Face:
    """Return the face that contains the point. Flat faces are tried first, because that is far quicker."""
    place, curved = OCP.gp.gp_Pnt(*point), []
    for face in faces:
        surface = OCP.BRepAdaptor.BRepAdaptor_Surface(face.wrapped, False)
        if surface.GetType() != OCP.GeomAbs.GeomAbs_Plane:
            curved.append(face)
        elif surface.Plane().Distance(place) < SEWING_TOLERANCE:
            state = OCP.BRepClass.BRepClass_FaceClassifier(face.wrapped, place, _SAME_PLACE).State()
            if state == OCP.TopAbs.TopAbs_IN:
                return face
    nearest = OCP.BRepExtrema.BRepExtrema_DistShapeShape(
        cq.Vertex.makeVertex(*point).wrapped, cq.Compound.makeCompound(curved).wrapped
    )
    found = cq.Shape.cast(nearest.SupportOnShape2(1)) if nearest.IsDone() else None
    if not isinstance(found, cq.Face) or nearest.Value() > SEWING_TOLERANCE:
        raise GeometryError("a hollow lies off the face that it is meant for")
    return found


def chamfer_ends(solid: cq.Shape, bottom: float = BED_CHAMFER, top: float = EASED_EDGE) -> cq.Shape:
    """Chamfer the edges of the lowest and the highest face."""
    for selector, size in (("<Z", bottom), (">Z", top)):
        if size:
            solid = func.chamfer(solid, solid.faces(selector), size)
    return solid


def placed(shape: cq.Shape, matrix: Array) -> cq.Shape:
    return shape.moved(location(matrix))


def location(matrix: Array) -> cq.Location:
    transformation = OCP.gp.gp_Trsf()
    transformation.SetValues(*matrix[:3].ravel().tolist())
    return cq.Location(transformation)


def subtract(solid: cq.Shape, *cutters: cq.Shape) -> cq.Shape:
    """Cut all the cutters from the solid in one boolean. They may overlap each other."""
    return _boolean(OCP.BRepAlgoAPI.BRepAlgoAPI_Cut(), solid, cutters)


def unite(solid: cq.Shape, *others: cq.Shape) -> cq.Shape:
    return _boolean(OCP.BRepAlgoAPI.BRepAlgoAPI_Fuse(), solid, others)


def _boolean(
    operation: OCP.BRepAlgoAPI.BRepAlgoAPI_BooleanOperation, solid: cq.Shape, tools: Sequence[cq.Shape]
) -> cq.Shape:
    # Unlike CadQuery's own, this leaves its arguments untouched, so shapes can be shared between parts.
    if not tools:
        return solid
    arguments, tool_list = OCP.TopTools.TopTools_ListOfShape(), OCP.TopTools.TopTools_ListOfShape()
    arguments.Append(solid.wrapped)
    for tool in func.compound(*tools).Solids():
        tool_list.Append(tool.wrapped)
    operation.SetArguments(arguments)
    operation.SetTools(tool_list)
    operation.SetNonDestructive(True)
    operation.SetRunParallel(True)
    operation.SetUseOBB(True)  # Oriented bounding boxes rule out more pairs of faces.
    operation.SetToFillHistory(False)
    operation.SetCheckInverted(False)  # No solid of ours is inside out, and the test is slow.
    operation.Build()
    solids = cq.Shape.cast(operation.Shape()).Solids() if operation.IsDone() else []
    if len(solids) != 1:
        raise GeometryError(f"a boolean operation gave {len(solids)} solids instead of one")
    return solids[0]
