"""Turn a measurement and its limit into a finding."""

from dataclasses import dataclass

from stammtisch.base.frames import Array, Vector, apply
from stammtisch.kit.manifest import Finding, Status

_DECIMALS = 3


@dataclass(frozen=True)
class Report:
    name: str
    subject: str

    def finding(
        self, aspect: str, status: Status, measured: float, limit: float, unit: str, message: str
    ) -> Finding:
        return Finding(
            name=self.name,
            aspect=aspect,
            subject=self.subject,
            status=status,
            measured=_rounded(measured),
            limit=_rounded(limit),
            unit=unit,
            message="" if status == "pass" else message,
        )

    def fault(self, aspect: str, status: Status, message: str) -> Finding:
        """Something that is so or not, and has no figure."""
        return self.finding(aspect, status, 1, 0, "faults", message)

    def at_least(
        self, aspect: str, measured: float, limit: float, unit: str, message: str, otherwise: Status = "fail"
    ) -> Finding:
        holds = _rounded(measured) >= _rounded(limit)
        return self.finding(aspect, "pass" if holds else otherwise, measured, limit, unit, message)

    def at_most(
        self, aspect: str, measured: float, limit: float, unit: str, message: str, otherwise: Status = "fail"
    ) -> Finding:
        holds = _rounded(measured) <= _rounded(limit)
        return self.finding(aspect, "pass" if holds else otherwise, measured, limit, unit, message)


def nearer_bound(measured: float, expected: float, tolerance: float) -> float:
    """The limit of a figure that should be as expected: the lower one, unless it is past the upper."""
    return expected + tolerance if measured > expected + tolerance else max(expected - tolerance, 0)


def _rounded(figure: float) -> float:
    return round(float(figure), _DECIMALS) + 0.0


def place(point: Vector, frame: Array | None = None) -> str:
    """A point in words. If it is given in a joint's `frame`, it is named in the assembly's coordinates."""
    point = point if frame is None else apply(frame, point)
    return "at x {:.1f}, y {:.1f}, z {:.1f}".format(*(round(float(each), 1) + 0.0 for each in point))
