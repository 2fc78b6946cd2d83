"""The settings of the calibration print."""

import math
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, ClassVar, Literal, get_args

from stammtisch.base.errors import Problem
from stammtisch.base.message_arguments import Change, CombinedChanges, SettingName, SettingValue
from stammtisch.base.messages import Message
from stammtisch.base.sizes import exact, rounded_down
from stammtisch.joints.hinge.sizes import MIN_HINGE_CLEARANCE, automatic_hinge_clearance
from stammtisch.joints.screw.sizes import MAX_THREAD_CLEARANCE, automatic_clearance
from stammtisch.joints.slide.sizes import MIN_SLIDE_CLEARANCE
from stammtisch.printing.rules import MAX_CLEARANCE, MOVING_GAP
from stammtisch.settings.common import GameSettings
from stammtisch.settings.declarations import setting
from stammtisch.settings.shared import axle_setting

# More samples would be slow to print, and hard to tell apart.
_SAMPLES = range(2, 7)
_FINEST = Decimal("0.001")
_LEAST_STEP = Decimal("0.01")
_WIDENING = Decimal("0.1")
_USUAL_STEP = 0.1
_ON_EACH_SIDE = 2
_TIGHTEST_SAMPLE = 0.05
_ENDS = ("from", "to", "step")
# The prefix of the settings for each joint's row of samples.
SERIES = {"thread": "clearance", "hinge": "hinge", "slide": "slide"}
# The setting that each row finds.
CALIBRATED = {"thread": "clearance", "hinge": "hinge_clearance", "slide": "slide_clearance"}

JointKind = Literal["thread", "hinge", "slide"]


def _range_setting(low: float, high: float = MAX_CLEARANCE) -> Any:
    return setting(None, topic="fit", low=low, high=high, unit="mm", step=0.01)


def _centred_range(middle: float, most: float = MAX_CLEARANCE) -> tuple[float, float, float]:
    """Return the first value, the last value and the step of a range with this middle."""
    room = min(middle - _TIGHTEST_SAMPLE, most - middle)
    step = min(_USUAL_STEP, rounded_down(room / _ON_EACH_SIDE, float(_LEAST_STEP)))
    return exact(middle - _ON_EACH_SIDE * step), exact(middle + _ON_EACH_SIDE * step), step


def _other_end(end: float, step: float, limit: float) -> float:
    """Return where a row that is given by one `end` stops: after the usual steps, or before the `limit`."""
    steps = min(math.floor(exact((limit - end) / step)), 2 * _ON_EACH_SIDE)
    return exact(end + max(steps, 0) * step)


class Settings(GameSettings):
    """One small print that finds your printer's clearances."""

    can_be_shared = False

    joints: tuple[JointKind, ...] = setting(get_args(JointKind), primary=True)
    clearance_from: float | None = _range_setting(low=0, high=MAX_THREAD_CLEARANCE)
    clearance_to: float | None = _range_setting(low=0, high=MAX_THREAD_CLEARANCE)
    clearance_step: float | None = _range_setting(low=0.01, high=MAX_THREAD_CLEARANCE)
    hinge_from: float | None = _range_setting(low=MIN_HINGE_CLEARANCE)
    hinge_to: float | None = _range_setting(low=MIN_HINGE_CLEARANCE)
    hinge_step: float | None = _range_setting(low=0.01)
    slide_from: float | None = _range_setting(low=MIN_SLIDE_CLEARANCE)
    slide_to: float | None = _range_setting(low=MIN_SLIDE_CLEARANCE)
    slide_step: float | None = _range_setting(low=0.01)
    axle: float = axle_setting()
    # The calibration print has no dice, so `print_dice` is not a setting here.
    print_dice: ClassVar[None] = None  # type: ignore[misc]

    def series(self, name: str) -> tuple[float, ...]:
        """Return the clearances of the row of samples whose settings start with `name`."""
        first, last, step = self._first_last_step(name)
        return tuple(float(first + index * step) for index in range(int((last - first) / step) + 1))

    def automatic_values(self) -> dict[str, float]:
        ranges = {
            "clearance": _centred_range(automatic_clearance(self.layer_height), MAX_THREAD_CLEARANCE),
            "hinge": _centred_range(automatic_hinge_clearance(self.layer_height)),
            "slide": _centred_range(MOVING_GAP),
        }
        values: dict[str, float] = {}
        for name, (first, last, step) in ranges.items():
            given_first, given_last, given_step = (getattr(self, f"{name}_{end}") for end in _ENDS)
            step = given_step or step
            if given_first is not None:
                first = given_first
                last = _other_end(first, step, self.declarations()[f"{name}_to"].high)
            if given_last is not None:
                last = given_last
                first = _other_end(last, -step, _TIGHTEST_SAMPLE) if given_first is None else first
            values |= {f"{name}_from": first, f"{name}_to": last, f"{name}_step": step}
        return values

    def conflicts(self) -> Iterator[Problem]:
        if not self.joints:
            yield Problem(Message("calibration.no_joints", change=Change("joints", ("thread",))), "joints")
        for name in SERIES.values():
            keys = _, last_key, step_key = tuple(f"{name}_{end}" for end in _ENDS)
            typed = first, last, step = self._first_last_step(name)
            count = (last - first) / step + 1
            if last <= first:
                kind, blamed = "calibration.backwards", last_key
            elif first % _FINEST or step % _FINEST:
                kind, blamed = "calibration.too_fine", step_key
            elif count % 1 or count > max(_SAMPLES):
                kind, blamed = "calibration.uneven", step_key
            else:
                continue
            stated = [SettingValue(key, value) for key, value in zip(keys, typed, strict=True)]
            message = Message(
                kind,
                first=stated[0],
                last=stated[1],
                step=stated[2],
                larger=SettingName(last_key),
                fewest=min(_SAMPLES),
                most=max(_SAMPLES),
                changes=CombinedChanges(self._range_corrections(name)),
            )
            yield Problem(message, blamed, depends_on=keys)

    def notices(self) -> Iterator[Message]:
        for joint, name in SERIES.items():
            given = [key for end in _ENDS if getattr(self, key := f"{name}_{end}") is not None]
            if given and joint not in self.joints:
                change = Change("joints", (*self.joints, joint))
                yield Message("calibration.left_out", settings=list(map(SettingName, given)), change=change)

    def _range_corrections(self, name: str) -> Iterator[Change]:
        """Yield the changes that lead to the nearest range that divides evenly."""
        typed = self._first_last_step(name)
        first, last = sorted(end.quantize(_FINEST) for end in typed[:2])
        if last - first < _LEAST_STEP:
            last = min(first + _WIDENING, Decimal(str(self.declarations()[f"{name}_to"].high)))
            first = last - _WIDENING
        steps = [(last - first) / (samples - 1) for samples in reversed(_SAMPLES)]
        even = [step for step in steps if not step % _FINEST and step >= _LEAST_STEP]
        corrected = first, last, typed[2] if typed[2] in even else even[0]
        for end, before, after in zip(_ENDS, typed, corrected, strict=True):
            if after != before:
                yield Change(f"{name}_{end}", float(after))

    def _first_last_step(self, name: str) -> tuple[Decimal, Decimal, Decimal]:
        values = self.automatic_values()
        first, last, step = (Decimal(str(values[f"{name}_{end}"])) for end in _ENDS)
        return first, last, step
