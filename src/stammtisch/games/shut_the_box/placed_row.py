"""Each player's row, put in its place: flaps, axle and keepers."""

from collections.abc import Iterator
from dataclasses import dataclass

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Point
from stammtisch.games.shut_the_box import bank
from stammtisch.games.shut_the_box.dimensions import BoardSize, RowSize
from stammtisch.games.shut_the_box.split import pieces_under
from stammtisch.joints.hinge.joint import HingeJoint
from stammtisch.joints.hinge.solids import Hinge, flap_standing
from stammtisch.joints.slide.solids import Slide
from stammtisch.kit.joint import Joint
from stammtisch.kit.records import Bought, Placement, Volume

_UNDER_TIP = 5.0
_FINGER_REACH = 4.0


@dataclass(frozen=True)
class PlacedRow:
    """The row of one `player`, counted from 1. `holders` names the board or piece that carries each flap."""

    size: RowSize
    player: int
    is_alone: bool
    holders: tuple[str, ...]

    @property
    def matrix(self) -> Array:
        return frames.turn(self.size.turn)

    def _placement_id(self, name: str) -> str:
        return name if self.is_alone else f"{name}-player-{self.player}"

    def _open_flap_matrix(self, number: int) -> Array:
        return self.matrix @ flap_standing(self.size.flap, self.size.flap_x(number), self.size.axle)

    @property
    def flaps(self) -> list[Placement]:
        """The placements of the open flaps."""
        matrices = {f"flap-{number}": self._open_flap_matrix(number) for number in self.size.numbers}
        return [Placement(id=self._placement_id(name), part=name, matrix=at) for name, at in matrices.items()]

    @property
    def shut_flaps(self) -> dict[str, Array]:
        hinges = enumerate(self.hinges, start=1)
        return {hinge.moving: hinge.motion(1) @ self._open_flap_matrix(number) for number, hinge in hinges}

    @property
    def keepers(self) -> list[Placement]:
        return [
            Placement(id=self._placement_id(f"keeper-{number}"), part="keeper", matrix=self.matrix @ home)
            for number, home in enumerate(bank.keeper_homes(self.size), start=1)
        ]

    @property
    def axle(self) -> Bought:
        return self._hinge.axle(self.size.axle_length, self._placement_id("axle")).moved(self.matrix)

    @property
    def hinges(self) -> list[HingeJoint]:
        size, swing, settings = self.size, self.size.flap.SWING_DEGREES, ("flap_width", "flap_height")
        joints = (
            self._hinge.joint(
                self._placement_id(f"flap-{number}"), holder, size.flap_x(number), swing, settings
            )
            for number, holder in zip(size.numbers, self.holders, strict=True)
        )
        return [joint.moved(self.matrix) for joint in joints]

    def keeper_joints(self, slide: Slide) -> list[Joint]:
        cheeks = self.holders[0], self.holders[-1]
        return [
            slide.joint(each.id, cheek, each.matrix) for each, cheek in zip(self.keepers, cheeks, strict=True)
        ]

    @property
    def finger_room(self) -> list[Volume]:
        """The space for a finger under the shut flaps' tips."""
        size, volumes = self.size, []
        for left, right in self._finger_spans():
            middle = (left + right) / 2, size.tips + _FINGER_REACH / 2, size.deck - _UNDER_TIP / 2
            room = frames.triple((right - left, _FINGER_REACH, _UNDER_TIP))
            volumes.append(Volume(size=room, matrix=self.matrix @ frames.move(*middle)))
        return volumes

    def _finger_spans(self) -> Iterator[Point]:
        """Yield the gap under each flap. Without teeth, yield a span for each piece, clear of its clasps."""
        size = self.size
        for holder in dict.fromkeys(self.holders):
            xs = [size.flap_x(number) for number in size.numbers if self.holders[number - 1] == holder]
            if size.finger_gap:
                half = size.finger_gap / 2 - size.flap.SIDE_GAP
                yield from ((x - half, x + half) for x in xs)
            else:
                yield xs[0] - size.flap.SIDE_GAP, xs[-1] + size.flap.SIDE_GAP

    @property
    def _hinge(self) -> Hinge:
        return Hinge(self.size.flap.hinge, self.size.axle)


def rows_of(size: BoardSize) -> list[PlacedRow]:
    rows = []
    for player, row in enumerate(size.rows, start=1):
        pieces = pieces_under(size, row)
        holders = tuple(pieces[sum(seam < number for seam in row.seams)].name for number in row.numbers)
        rows.append(PlacedRow(row, player, len(size.rows) == 1, holders))
    return rows
