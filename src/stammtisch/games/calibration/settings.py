"""What can be set on the calibration print."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from stammtisch.core.declarations import setting
from stammtisch.core.dimensions import MAX_CLEARANCE
from stammtisch.core.errors import Problem
from stammtisch.core.settings import GameSettings, axle_setting
from stammtisch.core.typesetting import TextSpace
from stammtisch.core.values import Size
from stammtisch.games.calibration.dimensions import GaugeSize

# More would take the print past 15 g.
_SAMPLES = range(2, 7)
_FINEST = Decimal("0.001")


def _bound(default: float, help: str, low: float) -> Any:
    return setting(default, help, low=low, high=MAX_CLEARANCE, unit="mm", step=0.01, primary=True)


class Settings(GameSettings):
    """One small print that finds your printer's clearances."""

    clearance_from: float = _bound(0.1, "Clearance of the tightest nut.", low=0)
    clearance_to: float = _bound(0.5, "Clearance of the loosest nut.", low=0)
    clearance_step: float = _bound(0.1, "Step from one nut to the next.", low=0.01)
    hinge_from: float = _bound(0.1, "Clearance of the tightest axle hole.", low=0.05)
    hinge_to: float = _bound(0.5, "Clearance of the loosest axle hole.", low=0.05)
    hinge_step: float = _bound(0.1, "Step from one axle hole to the next.", low=0.01)
    axle: float = axle_setting()

    def series(self, name: str) -> tuple[float, ...]:
        first, last, step = self._range(name)
        return tuple(float(first + index * step) for index in range(int((last - first) / step) + 1))

    @property
    def gauge(self) -> GaugeSize:
        return GaugeSize(self.axle, self.series("hinge"), labelled=bool(self.label))

    def label_space(self) -> TextSpace:
        series_work = not any(self.conflicts())
        return (self if series_work else Settings(label=self.label)).gauge.label_space

    def part_sizes(self) -> dict[str, Size]:
        return {"axle-gauge": self.gauge.bounds}

    def conflicts(self) -> Iterator[Problem]:
        for name in ("clearance", "hinge"):
            first, last, step = self._range(name)
            stated = f"{name}_from = {first}, {name}_to = {last} and {name}_step = {step}"
            count = (last - first) / step + 1
            if last <= first:
                yield Problem(f"{stated}: {name}_to must be the larger one. Raise it.", f"{name}_to")
            elif first % _FINEST or step % _FINEST:
                yield Problem(
                    f"{stated} are finer than a printer can be. Use three decimals.", f"{name}_step"
                )
            elif count % 1 or count > max(_SAMPLES):
                steps = [(last - first) / (samples - 1) for samples in reversed(_SAMPLES)]
                even = next((each for each in steps if not each % _FINEST and each >= 10 * _FINEST), None)
                advice = f"Try {name}_step = {even.normalize()}." if even else "Widen the range."
                yield Problem(
                    f"{stated} do not give {min(_SAMPLES)} to {max(_SAMPLES)} even samples. {advice}",
                    f"{name}_step",
                )

    def _range(self, name: str) -> tuple[Decimal, Decimal, Decimal]:
        first, last, step = (Decimal(str(getattr(self, f"{name}_{end}"))) for end in ("from", "to", "step"))
        return first, last, step
