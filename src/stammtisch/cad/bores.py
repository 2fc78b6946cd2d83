"""Set a round hole into a body without a boolean.

Only the faces at the hole's ends change, so the body's other faces need not be meshed again.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from stammtisch.base.errors import GeometryError
from stammtisch.base.frames import Array
from stammtisch.cad.kernel import OCP, cq, func
from stammtisch.cad.shapes import SEWING_TOLERANCE, face_at, placed, solid_of


def bored(body: cq.Shape, walls: Sequence[cq.Face], matrix: Array) -> cq.Shape:
    """Return the body with a hole whose faces are `walls`, drawn round the z axis and moved by `matrix`.

    Each open end of the hole must be a circle in a flat face of the body.
    """
    tube = func.shell(*walls, tol=SEWING_TOLERANCE)
    if not _normals_point_inwards(tube):
        tube = cq.Shape.cast(tube.wrapped.Reversed())
    tube = placed(tube, matrix)
    faces = body.Faces()
    for mouth in _open_edges(tube):
        host = face_at(faces, mouth.startPoint().toTuple())
        faces[faces.index(host)] = _with_a_hole(host, mouth)
    return solid_of([*faces, *tube.Faces()])


def _normals_point_inwards(tube: cq.Shape) -> bool:
    cylinder = next(face for face in tube.Faces() if face.geomType() == "CYLINDER")
    corner = cylinder.Vertices()[0].Center()
    normal = cylinder.normalAt(corner)
    return normal.x * corner.x + normal.y * corner.y < 0


def _open_edges(shell: cq.Shape) -> list[cq.Edge]:
    # Unlike `Edges`, the explorer visits an edge once for each side that has a face.
    explorer = OCP.TopExp.TopExp_Explorer(shell.wrapped, OCP.TopAbs.TopAbs_EDGE)
    uses: Counter[cq.Edge] = Counter()
    while explorer.More():
        uses[cq.Edge(explorer.Current())] += 1
        explorer.Next()
    edges = [edge for edge, count in uses.items() if count == 1]
    if not all(edge.IsClosed() for edge in edges):
        raise GeometryError("the walls of a hole did not join")
    return edges


def _with_a_hole(face: cq.Face, mouth: cq.Edge) -> cq.Face:
    builder, hole, holed = OCP.BRep.BRep_Builder(), OCP.TopoDS.TopoDS_Wire(), face.wrapped.EmptyCopied()
    builder.MakeWire(hole)
    builder.Add(hole, mouth.wrapped.Reversed())  # Two faces run along their edge in opposite ways.
    hole.Closed(True)
    for wire in (*(each.wrapped for each in face.Wires()), hole):
        builder.Add(holed, wire)
    return cq.Face(holed)
