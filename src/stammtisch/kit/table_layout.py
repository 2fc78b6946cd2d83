"""Lay loose copies out on the table."""

from collections.abc import Iterable, Iterator

from stammtisch.base import frames
from stammtisch.kit.plan import Part, Plan
from stammtisch.kit.records import Placement

_TABLE_GAP = 10.0
_COLUMN_LENGTH = 190.0


def beside(copies: Iterable[tuple[str, Part]], edge: float) -> Iterator[Placement]:
    """Yield a placement for each (id, part), in columns to the right of x = `edge`."""
    left, y, widest = edge + _TABLE_GAP, 0.0, 0.0
    front = -_COLUMN_LENGTH / 4
    for copy_id, part in copies:
        (low_x, low_y, _), (width, depth, _) = part.bounds.low, part.bounds.size
        if y and y + depth > _COLUMN_LENGTH:
            left, y, widest = left + widest + _TABLE_GAP, 0, 0
        matrix = frames.move(round(left - low_x, 1), round(front + y - low_y, 1))
        yield Placement(id=copy_id, part=part.name, matrix=matrix)
        y, widest = y + depth + _TABLE_GAP, max(widest, width)


def right_edge(plan: Plan) -> float:
    """Return the largest x that the kit reaches in any of its poses."""
    corners = {part.name: frames.corners_of(part.bounds) for part in plan.parts}
    reaches = []
    for pose in (None, *plan.layout.poses):
        matrices = plan.layout.matrices(pose)
        for copy in plan.layout.assembly:
            reaches.append(frames.apply(matrices[copy.id], corners[copy.part])[:, 0].max())
    return float(max(reaches))
