"""What can be set on the calibration print."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from stammtisch.games.calibration.dimensions import GaugeSize
from stammtisch.toolkit import (
    MAX_CLEARANCE,
    MIN_HINGE_CLEARANCE,
    GameSettings,
    Message,
    Problem,
    assignment,
    axle_setting,
    setting,
)

# More would take the print past 15 g.
_SAMPLES = range(2, 7)
_FINEST = Decimal("0.001")
_LEAST_STEP = Decimal("0.01")
_WIDENING = Decimal("0.1")
_ENDS = ("from", "to", "step")


def _bound(default: float, help: str, low: float) -> Any:
    return setting(default, help, low=low, high=MAX_CLEARANCE, unit="mm", step=0.01, primary=True)


class Settings(GameSettings):
    """One small print that finds your printer's clearances."""

    clearance_from: float = _bound(0.1, "Clearance of the tightest nut.", low=0)
    clearance_to: float = _bound(0.5, "Clearance of the loosest nut.", low=0)
    clearance_step: float = _bound(0.1, "Step from one nut to the next.", low=0.01)
    hinge_from: float = _bound(0.1, "Clearance of the tightest axle hole.", low=MIN_HINGE_CLEARANCE)
    hinge_to: float = _bound(0.5, "Clearance of the loosest axle hole.", low=MIN_HINGE_CLEARANCE)
    hinge_step: float = _bound(0.1, "Step from one axle hole to the next.", low=0.01)
    axle: float = axle_setting()

    def series(self, name: str) -> tuple[float, ...]:
        first, last, step = self._range(name)
        return tuple(float(first + index * step) for index in range(int((last - first) / step) + 1))

    @property
    def gauge(self) -> GaugeSize:
        return GaugeSize(self.axle, self.series("hinge"), labelled=bool(self.label))

    def conflicts(self) -> Iterator[Problem]:
        for name in ("clearance", "hinge"):
            keys = _, last_key, step_key = tuple(f"{name}_{end}" for end in _ENDS)
            typed = first, last, step = self._range(name)
            count = (last - first) / step + 1
            if last <= first:
                kind, blamed = "calibration.backwards", last_key
            elif first % _FINEST or step % _FINEST:
                kind, blamed = "calibration.too_fine", step_key
            elif count % 1 or count > max(_SAMPLES):
                kind, blamed = "calibration.uneven", step_key
            else:
                continue
            stated = [f"{key} = {value}" for key, value in zip(keys, typed, strict=True)]
            message = Message(
                kind,
                first=stated[0],
                last=stated[1],
                step=stated[2],
                larger=last_key,
                fewest=min(_SAMPLES),
                most=max(_SAMPLES),
                changes=list(self._mended_range(name)),
            )
            yield Problem(message, blamed, depends_on=keys)

    def _mended_range(self, name: str) -> Iterator[str]:
        """The changes that give the nearest range that divides evenly."""
        typed = self._range(name)
        first, last = sorted(end.quantize(_FINEST) for end in typed[:2])
        if last - first < _LEAST_STEP:
            last = min(first + _WIDENING, Decimal(str(MAX_CLEARANCE)))
            first = last - _WIDENING
        steps = [(last - first) / (samples - 1) for samples in reversed(_SAMPLES)]
        even = [step for step in steps if not step % _FINEST and step >= _LEAST_STEP]
        mended = first, last, typed[2] if typed[2] in even else even[0]
        for end, before, after in zip(_ENDS, typed, mended, strict=True):
            if after != before:
                yield assignment(f"{name}_{end}", float(after))

    def _range(self, name: str) -> tuple[Decimal, Decimal, Decimal]:
        first, last, step = (Decimal(str(getattr(self, f"{name}_{end}"))) for end in _ENDS)
        return first, last, step
