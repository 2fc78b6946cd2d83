"""The sizes of sliding plates and of caps."""

from dataclasses import dataclass

from stammtisch.base.sizes import Box

MIN_SLIDE_CLEARANCE = 0.05


@dataclass(frozen=True)
class SlideSize:
    """A plate with bevelled edges that slides under two lips. These sizes leave it `MOVING_GAP`."""

    width: float
    length: float
    thickness: float
    lip: float

    LAND = 0.9
    DETENT = 0.8

    @property
    def reach(self) -> float:
        """How far the 45° bevel runs in from the edge."""
        return self.thickness - self.LAND

    @property
    def recess(self) -> float:
        return self.thickness + self.lip

    @property
    def bounds(self) -> Box:
        edge = self.width / 2 + self.DETENT
        return Box((-edge, 0, 0), (edge, self.length, self.thickness))


KEEPER = SlideSize(width=15, length=25, thickness=2.2, lip=0.4)


@dataclass(frozen=True)
class CapSize:
    """A cap for a tray whose rim is `width` by `depth`. Its roof lies `headroom` above that rim.

    Where the cap's bumps pass them, the tray's sides stand up to `side_rise` above the rim.
    """

    width: float
    depth: float
    front_radius: float
    back_radius: float
    headroom: float
    side_rise: float
    roof: float = 1.6

    WALL = 1.8
    # The rim stands out from the wall below it as a ledge of this width and height.
    RIM_LEDGE = 0.9
    RIM_HEIGHT = 1.6
    SKIRT_BELOW_RIM = 4.6
    BUMP_Y = -10.0
    BUMP_LENGTH = 6.0
    BUMP_END = BUMP_Y + BUMP_LENGTH / 2

    @property
    def height(self) -> float:
        return self.roof + self.headroom + self.SKIRT_BELOW_RIM

    def bounds(self, clearance: float) -> Box:
        border = 2 * (clearance + self.WALL)
        return Box.centred(self.width + border, self.depth + border, self.height)
