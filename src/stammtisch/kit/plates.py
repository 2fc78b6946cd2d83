"""What kit.json says of a plate. Places count from the bed's front left corner."""

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.sizes import Point
from stammtisch.kit.records import Record
from stammtisch.printing.beds import Rectangle


class Spot(Record):
    """Where a copy lies on a plate: the middle of its footprint, and whether it is turned by 90°.

    `extruders` are those of its body and its inlay, counted from 1.
    """

    id: str
    part: str
    x: float
    y: float
    turned: bool
    extruders: tuple[int, ...] = (1,)

    def matrix(self, middle: Point = (0, 0)) -> Array:
        """To the bed's coordinates from those of a mesh whose footprint has this middle."""
        centring = frames.move(-middle[0], -middle[1])
        return frames.move(self.x, self.y) @ frames.turn(90 if self.turned else 0) @ centring


class FilamentChange(Record):
    """The printer pauses after the layer that ends at `height`, and goes on in `colour`."""

    height: float
    colour: str


class Plate(Record):
    """`colours` are the loaded filaments by extruder. `cautions` name what stock settings would get wrong."""

    spots: tuple[Spot, ...]
    colours: tuple[str, ...] = ()
    tower: Rectangle | None = None
    filament_changes: tuple[FilamentChange, ...] = ()
    cautions: tuple[str, ...] = ()

    @property
    def filaments(self) -> dict[int, str]:
        """By extruder: those of the loaded filaments that it prints with."""
        used = sorted({extruder for spot in self.spots for extruder in spot.extruders})
        return {extruder: self.colours[extruder - 1] for extruder in used}

    def colours_of(self, spot: Spot) -> tuple[str, ...]:
        return tuple(self.colours[extruder - 1] for extruder in spot.extruders)
