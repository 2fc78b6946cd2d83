"""Throw dice into the boards in a physics engine, and count the throws that fail.

The boards and flaps are the meshes that are exported. How dice bounce is assumed, so only ratios count.
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pybullet as bullet
from manifold3d import Manifold
from scipy.spatial.transform import Rotation

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.joints.hinge.joint import HingeJoint
from stammtisch.kit.scene import Scene
from stammtisch.measuring import queries
from stammtisch.measuring.meshes import as_mesh, without_inlays
from stammtisch.pipeline.making import make
from stammtisch.pipeline.request import request_for

_WHOLE = {"bed": "400x400x100"}
BOARDS: dict[str, dict[str, object]] = {
    "tray of 0.2.0": {"deck_height": 18},
    "tray": {},
    "case": {"style": "case"},
    "for two": {"players": 2, **_WHOLE},
    "for four": {"players": 4, "flaps": 10, **_WHOLE},
}

# Bullet's tolerances suit bodies of about one unit, so it is given centimetres and grams.
_PER_MM = 0.1
_GRAVITY = 9810.0
_STEP = 1 / 1500
_STEPS_BETWEEN_LOOKS = 75
_MOST_LOOKS = 50
_AT_REST = 0.2
_MARGIN = 0.002
_SIMPLIFIED = 0.1

_FELT_RESTITUTION, _WALL_RESTITUTION, _FRICTION = 0.5, 0.6, 0.3
_DIE_GRAMS_PER_MM3, _FLAP_GRAMS_PER_MM3 = 1.2e-3, 0.9e-3
_DIE_ROUNDING = 1.0
_HEIGHTS, _SPEEDS = (60, 120), (500, 1000)
_MOST_DEGREES_ASIDE = 25
_MOST_SPIN = 20
_DICE_APART = 1.8
# The throw is aimed at a spot within this share of the well's width and length.
_AIM = 0.4
_COCKED_DEGREES = 10


class Table:
    """A board in the engine, with its flaps on hinges, and two dice."""

    def __init__(self, scene: Scene, board: Manifold) -> None:
        bullet.resetSimulation()
        bullet.setGravity(0, 0, -_GRAVITY * _PER_MM)
        bullet.setPhysicsEngineParameter(fixedTimeStep=_STEP, restitutionVelocityThreshold=5)
        self._felt, self._outline = scene.bounds("felt", None), queries.bounds(board)
        self._edge = float(np.ptp(scene.bounds("die-1", None)[:, 2]))
        _add_board(board)
        _add_felt(self._felt)
        hinges = (joint for joint in scene.manifest.joints if isinstance(joint, HingeJoint))
        self._flaps = {_add_flap(scene, joint): math.radians(joint.degrees) for joint in hinges}
        self._dice = [_add_die(self._edge) for _ in range(2)]

    def throw(self, chance: np.random.Generator) -> set[str]:
        """Shut half of the flaps at random, throw, and return what went wrong."""
        shut = {flap: bool(chance.integers(2)) for flap in self._flaps}
        for flap, swing in self._flaps.items():
            bullet.resetJointState(flap, 0, swing * shut[flap], 0)
        self._release(chance)
        for _ in range(_MOST_LOOKS):
            for _ in range(_STEPS_BETWEEN_LOOKS):
                bullet.stepSimulation()
            if all(map(_has_stopped, self._dice)):
                break
        faults = {fault for die in self._dice if (fault := self._fault(die))}
        for flap, swing in self._flaps.items():
            if (bullet.getJointState(flap, 0)[0] > swing / 2) != shut[flap]:
                faults.add("flap opened" if shut[flap] else "flap shut")
        return faults

    def _release(self, chance: np.random.Generator) -> None:
        height, speed = chance.uniform(*_HEIGHTS), chance.uniform(*_SPEEDS)
        turn = frames.turn(chance.uniform(-_MOST_DEGREES_ASIDE, _MOST_DEGREES_ASIDE))[:3, :3]
        aim = self._felt.mean(axis=0) + np.ptp(self._felt, axis=0) * _AIM * chance.uniform(-0.5, 0.5, 3)
        flight = speed * math.sqrt(2 * (height - self._edge / 2) / _GRAVITY)
        for die, side in zip(self._dice, (-0.5, 0.5), strict=True):
            start = aim + turn @ (side * _DICE_APART * self._edge, -flight, height)
            bullet.resetBasePositionAndOrientation(
                die, start * _PER_MM, Rotation.random(rng=chance).as_quat()
            )
            spin = chance.uniform(-_MOST_SPIN, _MOST_SPIN, 3)
            bullet.resetBaseVelocity(die, turn @ (0, speed * _PER_MM, 0), spin)

    def _fault(self, die: int) -> str | None:
        place, turn = bullet.getBasePositionAndOrientation(die)
        above_the_felt = place[2] / _PER_MM - self._felt[1, 2]
        is_beside = (np.abs(np.divide(place, _PER_MM)) > np.abs(self._outline).max(axis=0))[:2].any()
        if above_the_felt < 0 or is_beside:
            return "left the board"
        from_the_middle = np.abs(np.divide(place, _PER_MM) - self._felt.mean(axis=0))
        if above_the_felt > self._edge or (from_the_middle > np.ptp(self._felt, axis=0) / 2)[:2].any():
            return "on a wall or a flap"
        upright = np.abs(Rotation.from_quat(turn).as_matrix()[2]).max()
        return "cocked" if upright < math.cos(math.radians(_COCKED_DEGREES)) else None


def _has_stopped(die: int) -> bool:
    (_, _, z), _ = bullet.getBasePositionAndOrientation(die)
    return bool(z < 0 or np.abs(bullet.getBaseVelocity(die)).max() < _AT_REST)


def _set_surface(body: int, restitution: float, friction: float, link: int = -1) -> None:
    """Set how a body bounces and slides. Bullet multiplies the figures of the two bodies that meet."""
    undamped = {"linearDamping": 0, "angularDamping": 0, "collisionMargin": _MARGIN}
    bullet.changeDynamics(body, link, restitution=restitution, lateralFriction=friction, **undamped)


def _add_board(board: Manifold) -> None:
    mesh = as_mesh(board.simplify(_SIMPLIFIED))
    shape = bullet.createCollisionShape(
        bullet.GEOM_MESH, vertices=(mesh.vertices * _PER_MM).tolist(), indices=mesh.faces.ravel().tolist()
    )
    _set_surface(bullet.createMultiBody(0, shape, useMaximalCoordinates=True), _WALL_RESTITUTION, _FRICTION)


def _add_felt(felt: Array) -> None:
    """Add the felt as a thick block that also covers the narrow ledge round it."""
    (width, length, _), middle = np.ptp(felt, axis=0), felt.mean(axis=0)
    half = np.array([width / 2 + 3, length / 2 + 3, 10])
    shape = bullet.createCollisionShape(bullet.GEOM_BOX, halfExtents=half * _PER_MM)
    place = np.array([*middle[:2], felt[1, 2] + _SIMPLIFIED - half[2]]) * _PER_MM
    body = bullet.createMultiBody(0, shape, basePosition=place, useMaximalCoordinates=True)
    _set_surface(body, _FELT_RESTITUTION, _FRICTION)


def _add_flap(scene: Scene, joint: HingeJoint) -> int:
    """Add an open flap on its hinge. Its convex hull stands for it."""
    mesh = as_mesh(scene.solid(joint.moving, None))
    centre = mesh.center_mass
    hull = as_mesh(scene.solid(joint.moving, None).hull().simplify(_SIMPLIFIED))
    shape = bullet.createCollisionShape(
        bullet.GEOM_MESH, vertices=((hull.vertices - joint.origin) * _PER_MM).tolist()
    )
    inertia, axes = np.linalg.eigh(mesh.moment_inertia * _FLAP_GRAMS_PER_MM3 * _PER_MM**2)
    flap = bullet.createMultiBody(
        basePosition=np.multiply(joint.origin, _PER_MM),
        linkMasses=[mesh.volume * _FLAP_GRAMS_PER_MM3],
        linkCollisionShapeIndices=[shape],
        linkVisualShapeIndices=[-1],
        linkPositions=[(0, 0, 0)],
        linkOrientations=[(0, 0, 0, 1)],
        linkInertialFramePositions=[(centre - joint.origin) * _PER_MM],
        linkInertialFrameOrientations=[Rotation.from_matrix(axes * np.linalg.det(axes)).as_quat()],
        linkParentIndices=[0],
        linkJointTypes=[bullet.JOINT_REVOLUTE],
        linkJointAxis=[joint.axis],
    )
    _set_surface(flap, _WALL_RESTITUTION, _FRICTION, link=0)
    bullet.changeDynamics(flap, 0, jointLowerLimit=0, jointUpperLimit=math.radians(joint.degrees))
    bullet.changeDynamics(flap, 0, localInertiaDiagonal=inertia)
    bullet.setJointMotorControl2(flap, 0, bullet.VELOCITY_CONTROL, force=0)
    # The hinge's limits stand for the deck and the stop, so a flap meets only the dice.
    bullet.setCollisionFilterGroupMask(flap, 0, 2, 1)
    return int(flap)


def _add_die(edge: float) -> int:
    shape = bullet.createCollisionShape(bullet.GEOM_BOX, halfExtents=[edge / 2 * _PER_MM] * 3)
    die = bullet.createMultiBody(edge**3 * _DIE_GRAMS_PER_MM3, shape, useMaximalCoordinates=True)
    _set_surface(die, 1, 1)
    bullet.changeDynamics(die, -1, collisionMargin=_DIE_ROUNDING * _PER_MM)
    return int(die)


def tables() -> Iterator[tuple[str, Table]]:
    """Yield each board. One for several players also comes without its parapet, as release 0.2.0 had it."""
    for name, settings in BOARDS.items():
        built = make(request_for("shut-the-box", settings))
        scene = Scene(built.manifest, without_inlays(built.meshes))
        board, size = scene.solid("board", None), built.request.settings.board
        if size.top > size.height:
            yield f"{name} of 0.2.0", Table(scene, board.trim_by_plane((0, 0, -1), -size.height))
        yield name, Table(scene, board)


def count_faults(table: Table, throws: int) -> Counter[str]:
    """Count each fault, and the throws that have to be repeated. Every board gets the same throws."""
    counts: Counter[str] = Counter()
    for seed in range(throws):
        faults = table.throw(np.random.default_rng(seed))
        counts.update(faults)
        counts["failed"] += any(not fault.startswith("flap") for fault in faults)
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=2000)
    throws = parser.parse_args().throws
    bullet.connect(bullet.DIRECT)
    for name, table in tables():
        counts = count_faults(table, throws)
        shares = ", ".join(f"{fault} {100 * count / throws:.1f} %" for fault, count in counts.most_common())
        print(f"{name}: {shares}", flush=True)
