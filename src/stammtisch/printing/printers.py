"""A printer, and whether a part fits it."""

import math
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from stammtisch.base.messages import Message
from stammtisch.base.sizes import Point, Size, exact
from stammtisch.printing.beds import Area, Footprint, Rectangle, Room
from stammtisch.printing.rules import BED_MARGIN, SKIRT_MARGIN
from stammtisch.printing.speeds import Changer, SpeedClass

_MOST_AREAS = 20
Rectangles = Annotated[tuple[Rectangle, ...], Field(max_length=_MOST_AREAS)]
# A bed is given by its width, depth and height, or by its diameter and height if it is round.
Bed = Size | tuple[float, float]
Origin = Literal["corner", "centre"]


class Printer(BaseModel):
    """A printer's build volume, and its speed if that is known.

    Rectangles count from the bed's front left corner, whatever `origin` is.
    """

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    name: str
    bed: Size
    shape: Literal["rectangle", "round"] = "rectangle"
    origin: Origin = "corner"
    excluded: Rectangles = ()
    start_lines: Rectangles = ()
    speed: SpeedClass | None = None
    changer: Changer = "ams"

    @classmethod
    def described(
        cls,
        name: str,
        bed: Bed,
        origin: Origin,
        excluded: Rectangles,
        start_lines: Rectangles,
        speed: SpeedClass | None = None,
        changer: Changer = "ams",
    ) -> Self:
        """Return a printer from its maker's description, in which rectangles count from `origin`."""
        is_round = len(bed) == 2
        width, depth, height = bed[0], bed[-2], bed[-1]
        x, y = (width / 2, depth / 2) if origin == "centre" else (0, 0)

        def from_the_corner(rectangles: Rectangles) -> Rectangles:
            return tuple((x0 + x, y0 + y, x1 + x, y1 + y) for x0, y0, x1, y1 in rectangles)

        return cls(
            name=name,
            bed=(width, depth, height),
            shape="round" if is_round else "rectangle",
            origin="centre" if is_round else origin,
            excluded=from_the_corner(excluded),
            start_lines=from_the_corner(start_lines),
            speed=speed,
            changer=changer,
        )

    @property
    def is_round(self) -> bool:
        return self.shape == "round"

    @property
    def area(self) -> Area:
        return Area(0, 0, *self.bed[:2])

    @property
    def zero(self) -> Point:
        """The point of the bed at which the printer's own coordinates start."""
        return self.area.middle if self.origin == "centre" else (0, 0)

    @property
    def bed_description(self) -> Message:
        return Message("bed.in_mm", sides=self.bed_sides)

    @property
    def bed_sides(self) -> Message:
        """The bed's dimensions, without their unit."""
        return Message(f"bed.{self.shape}", size=self.bed[1:] if self.is_round else self.bed)

    def room(self, margin: float, start_line_gap: float | None) -> Room:
        """Return the room on the bed. If `start_line_gap` is None, parts may lie on the start lines."""
        obstacles = [Area.between(corners).grown(margin) for corners in self.excluded]
        if start_line_gap is not None:
            obstacles += [Area.between(corners).grown(start_line_gap) for corners in self.start_lines]
        return Room(self.area, self.is_round, margin, tuple(obstacles))

    @property
    def stock_room(self) -> Room:
        """The room that a slicer's stock settings leave for the parts."""
        return self.room(SKIRT_MARGIN, SKIRT_MARGIN)

    def suits_stock_settings(self, size: Size) -> bool:
        """Say whether a box of this size fits in the middle, with a skirt, and clear of the start lines."""
        width, depth, height = size
        return height <= self.bed[2] and self.stock_room.holds_in_the_middle(Footprint(width, depth))

    def excess(self, size: Size, margin: float = BED_MARGIN, radius: float = math.inf) -> float:
        """Return by how much a part is too large in its best place and orientation. It fits at 0 or less.

        No point of the part is further than `radius` from its middle.
        """
        width, depth, height = size
        excesses = [self._excess_beside_excluded_areas(width, depth, margin), height - self.bed[2]]
        if self.is_round:
            across = min(2 * radius, math.hypot(width, depth))
            excesses.append(across + 2 * margin - self.bed[0])
        return exact(max(excesses))

    def _excess_beside_excluded_areas(self, width: float, depth: float, margin: float) -> float:
        excesses = []
        for area in self.room(margin=0, start_line_gap=None).free_areas():
            room = area.grown(-margin)
            excesses.append(max(width - room.width, depth - room.depth))
            excesses.append(max(depth - room.width, width - room.depth))
        return min(excesses, default=max(width, depth))
