"""Faces with many holes, as a logo leaves them. The kernel's time for one grows with their number squared."""

from __future__ import annotations

from collections.abc import Iterator

from stammtisch.cad.kernel import OCP, cq

_MOST_WIRES = 60


def is_crowded(face: cq.Face) -> bool:
    return bool(face.wrapped.NbChildren() > _MOST_WIRES)


def is_valid(shape: cq.Shape) -> bool:
    """Have the kernel validate a shape. A crowded face is validated with one batch of its holes at a time.

    That leaves out whether the shape is closed, which its mesh shows.
    """
    faces = shape.Faces()
    if not any(map(is_crowded, faces)):
        return shape.isValid()
    batches = (each for face in faces for each in (_in_batches(face) if is_crowded(face) else [face]))
    return cq.Compound.makeCompound(batches).isValid()


def _in_batches(face: cq.Face) -> Iterator[cq.Face]:
    outer = face.outerWire()
    holes = [wire for wire in face.Wires() if not wire.isSame(outer)]
    for start in range(0, len(holes), _MOST_WIRES):
        batch = face.wrapped.EmptyCopied()
        for wire in (outer, *holes[start : start + _MOST_WIRES]):
            OCP.BRep.BRep_Builder().Add(batch, wire.wrapped)
        yield cq.Face(batch)
