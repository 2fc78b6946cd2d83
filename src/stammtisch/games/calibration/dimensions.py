"""The sizes of the calibration print. Its joints are the real ones, and all else is as small as can be."""

from dataclasses import dataclass, replace

from stammtisch.toolkit import M12, Process

SHORT_M12 = replace(M12, full_turns=3.5)
PLATE = 1.6
FLAP_WIDTH = 18.0
FLAP_HEIGHT = 34.0
WARNING = "!"

_LEAST_MARK_HEIGHT = 3.8
_LEAST_MARK_MARGIN = 1.0
_ROUND_DIGITS_OVERSHOOT = 0.1
# In heights of the mark.
_FINEST_STROKE = 0.145
_DIGIT_WIDTH = 0.96
_SIGN_WIDTHS = {".": 0.5, WARNING: 0.6}


@dataclass(frozen=True)
class Sample:
    """One clearance of a series, and the room that its mark takes."""

    clearance: float
    process: Process
    is_doubtful: bool = False

    @property
    def number(self) -> str:
        """Two decimals, or three where it takes them."""
        return f"{self.clearance:.3f}".removesuffix("0")

    @property
    def text(self) -> str:
        return self.number + (WARNING if self.is_doubtful else "")

    @property
    def mark_height(self) -> float:
        return max(_LEAST_MARK_HEIGHT, self.process.nozzle / _FINEST_STROKE)

    @property
    def margin(self) -> float:
        return max(_LEAST_MARK_MARGIN, self.process.min_wall + _ROUND_DIGITS_OVERSHOOT)

    @property
    def tag_length(self) -> float:
        return (
            self.mark_height * sum(_SIGN_WIDTHS.get(sign, _DIGIT_WIDTH) for sign in self.text)
            + 2 * self.margin
        )

    @property
    def tag_width(self) -> float:
        return self.mark_height + 2 * self.margin
