"""The sizes of the calibration print: as small as its marks and threads allow."""

from dataclasses import dataclass, replace

from stammtisch.toolkit import M12, Box, HingeSize

SHORT_M12 = replace(M12, full_turns=3.5)
PLATE = 1.6
MARK_HEIGHT = 3.8
MARK_MARGIN = 1.0
MARK_ROW = MARK_HEIGHT + 2 * MARK_MARGIN
_DIGIT_WIDTH = 0.96 * MARK_HEIGHT
_POINT_WIDTH = 0.5 * MARK_HEIGHT


def mark(clearance: float) -> str:
    """Two decimals, or three where it takes them."""
    return f"{clearance:.3f}".removesuffix("0")


def mark_length(clearance: float) -> float:
    return (len(mark(clearance)) - 1) * _DIGIT_WIDTH + _POINT_WIDTH + 2 * MARK_MARGIN


@dataclass(frozen=True)
class GaugeSize:
    """A strip along x. Behind each mark stands a slice of a flap's knuckle, with its hole along y."""

    axle: float
    clearances: tuple[float, ...]
    labelled: bool

    HOLE_LENGTH = 7.0
    LABEL_ROW = 7.5
    TALLEST_LABEL = 5.0

    @property
    def pitch(self) -> float:
        return max(map(mark_length, self.clearances))

    @property
    def length(self) -> float:
        return self.pitch * len(self.clearances)

    @property
    def width(self) -> float:
        return MARK_ROW + (self.LABEL_ROW if self.labelled else 0)

    @property
    def bounds(self) -> Box:
        tallest = 2 * HingeSize(self.axle, max(self.clearances)).knuckle_radius
        return Box((-self.length / 2, -self.width, 0), (self.length / 2, self.HOLE_LENGTH, tallest))
