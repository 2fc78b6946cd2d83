"""Some editors export added text as shells that reach into the part. A slicer prints them as one."""

from manifold3d import Manifold, OpType

from stammtisch.base.mesh import Mesh
from stammtisch.checks.measuring import effort
from stammtisch.checks.parts.soundness import count_shells, is_solid

_BOOLEANS_PER_TRIANGLE = 8
_STEPS_PER_SHELL = 10


def united(mesh: Mesh) -> Mesh:
    if not is_solid(mesh) or count_shells(mesh) == 1:
        return mesh
    triangles = _BOOLEANS_PER_TRIANGLE * len(mesh.faces)
    effort.spend(triangles=triangles, steps=_STEPS_PER_SHELL * count_shells(mesh))
    shells = mesh.solid.decompose()
    body = Manifold.batch_boolean([shell for shell in shells if shell.volume() > 0], OpType.Add)
    for cavity in (Mesh.from_solid(shell) for shell in shells if shell.volume() < 0):
        body -= Mesh(cavity.vertices, cavity.faces[:, ::-1]).solid
    return mesh if body.is_empty() else Mesh.from_solid(body)
