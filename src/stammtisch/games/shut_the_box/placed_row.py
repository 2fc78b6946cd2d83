"""Each player's row, put in its place: flaps, axle and keepers."""

from dataclasses import dataclass

from stammtisch.base import frames
from stammtisch.base.frames import Array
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
    """That of `player`, who counts from 1. `holders` has the board, or its piece, that carries each flap."""

    size: RowSize
    player: int
    is_alone: bool
    holders: tuple[str, ...]

    @property
    def matrix(self) -> Array:
        return frames.turn(self.size.turn)

    def _id(self, name: str) -> str:
        return name if self.is_alone else f"{name}-player-{self.player}"

    def _standing(self, number: int) -> Array:
        return self.matrix @ flap_standing(self.size.flap, self.size.flap_x(number), self.size.axle)

    @property
    def flaps(self) -> list[Placement]:
        """Open."""
        return [
            Placement(id=self._id(f"flap-{number}"), part=f"flap-{number}", matrix=self._standing(number))
            for number in self.size.numbers
        ]

    @property
    def shut_flaps(self) -> dict[str, Array]:
        hinges = enumerate(self.hinges, start=1)
        return {hinge.moving: hinge.motion(1) @ self._standing(number) for number, hinge in hinges}

    @property
    def keepers(self) -> list[Placement]:
        return [
            Placement(id=self._id(f"keeper-{number}"), part="keeper", matrix=self.matrix @ home)
            for number, home in enumerate(bank.keeper_homes(self.size), start=1)
        ]

    @property
    def axle(self) -> Bought:
        return self._hinge.axle(self.size.axle_length, self._id("axle")).moved(self.matrix)

    @property
    def hinges(self) -> list[HingeJoint]:
        size, swing = self.size, self.size.flap.SWING_DEGREES
        return [
            self._hinge.joint(
                self._id(f"flap-{number}"), holder, size.flap_x(number), swing, ("flap_width", "flap_height")
            ).moved(self.matrix)
            for number, holder in zip(size.numbers, self.holders, strict=True)
        ]

    def keeper_joints(self, slide: Slide) -> list[Joint]:
        cheeks = self.holders[0], self.holders[-1]
        return [
            slide.joint(each.id, cheek, each.matrix) for each, cheek in zip(self.keepers, cheeks, strict=True)
        ]

    @property
    def finger_room(self) -> list[Volume]:
        """Under the middle of every shut flap's tip. A clasp may stand between two pieces."""
        size, volumes = self.size, []
        for holder in dict.fromkeys(self.holders):
            xs = [size.flap_x(number) for number in size.numbers if self.holders[number - 1] == holder]
            left, right = xs[0] - size.flap.SIDE_GAP, xs[-1] + size.flap.SIDE_GAP
            middle = frames.move(
                (left + right) / 2, size.tips + _FINGER_REACH / 2, size.deck - _UNDER_TIP / 2
            )
            room = frames.triple((right - left, _FINGER_REACH, _UNDER_TIP))
            volumes.append(Volume(size=room, matrix=self.matrix @ middle))
        return volumes

    @property
    def _hinge(self) -> Hinge:
        return Hinge(self.size.flap.hinge, self.size.axle)


def rows_of(size: BoardSize) -> list[PlacedRow]:
    return [
        PlacedRow(row, player, len(size.rows) == 1, _holders(size, row))
        for player, row in enumerate(size.rows, start=1)
    ]


def _holders(size: BoardSize, row: RowSize) -> tuple[str, ...]:
    names = [piece.name for piece in pieces_under(size, row)]
    return tuple(names[sum(seam < number for seam in row.seams)] for number in row.numbers)
