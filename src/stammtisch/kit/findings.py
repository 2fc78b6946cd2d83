"""The result of a check, and the builder that makes one from a measurement and its limit."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from pydantic import PrivateAttr

from stammtisch.base import frames
from stammtisch.base.frames import Array, Vector
from stammtisch.base.message_arguments import Miss, PartName, SettingName
from stammtisch.base.messages import Message, Translatable
from stammtisch.kit.records import Record

Status = Literal["pass", "warn", "fail"]
Bound = Literal["at least", "at most", "about", "none"]

_DECIMALS = 3
# A remark's arguments of these names are wrapped, so that they are shown as names of parts or settings.
_ARGUMENT_TYPES: Mapping[str, type[str]] = {
    **dict.fromkeys(("fixed", "moving", "obstacle", "neighbours", "pieces", "parts"), PartName),
    **dict.fromkeys(("setting", "settings"), SettingName),
}


class Finding(Record):
    """One measurement against its limit. Unless it passes, `message` says where and what to change."""

    name: str
    aspect: str = ""
    subject: str
    status: Status
    measured: float
    limit: float
    bound: Bound = "about"
    unit: str
    message: str = ""
    _detail: Message | None = PrivateAttr(None)

    @property
    def detail(self) -> Translatable:
        """The message in a form that can be translated. A file stores only its English text."""
        return self._detail or self.message

    def with_message(self, message: Message) -> Self:
        finding = self.changed(message=str(message))
        finding._detail = message
        return finding

    def for_spare(self, spare: str) -> Self:
        """Return this finding as one about a spare, for a check that ran with the spare in its place."""
        finding = self.changed(subject=spare)
        if not self.message:
            return finding
        return finding.with_message(Message("summary.with_spare", spare=PartName(spare), finding=self.detail))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Finding) and dict(self) == dict(other)

    def __hash__(self) -> int:
        return hash(tuple(self))


@dataclass(frozen=True)
class Remark:
    """The message for a check that does not pass. Its catalogue key is checks.NAME.ASPECT.STATUS.CAUSE."""

    status: Status
    cause: str
    arguments: Mapping[str, object]
    text: str = ""


def fails(cause: str, /, **arguments: object) -> Remark:
    """Return a remark that fails a check. `cause` ends its key in the catalogues."""
    return Remark("fail", cause, arguments)


def fails_with(text: str) -> Remark:
    """Fail with plain text, for a check that has no entry in the catalogues."""
    return Remark("fail", "", {}, text)


def warns(cause: str, /, **arguments: object) -> Remark:
    return Remark("warn", cause, arguments)


class Limit(NamedTuple):
    bound: Bound
    value: float


@dataclass(frozen=True)
class Report:
    """A builder of the findings of the check `name` on one `subject`."""

    name: str
    subject: str

    def at_least(self, aspect: str, measured: float, limit: float, unit: str, otherwise: Remark) -> Finding:
        holds = _rounded(measured) >= _rounded(limit)
        return self.finding(aspect, measured, Limit("at least", limit), unit, None if holds else otherwise)

    def at_most(self, aspect: str, measured: float, limit: float, unit: str, otherwise: Remark) -> Finding:
        holds = _rounded(measured) <= _rounded(limit)
        return self.finding(aspect, measured, Limit("at most", limit), unit, None if holds else otherwise)

    def fault(self, aspect: str, remark: Remark) -> Finding:
        """Return a finding for a fault that has no figure to measure."""
        return self.at_most(aspect, 1, 0, "faults", remark)

    def finding(
        self, aspect: str, measured: float, limit: Limit, unit: str, remark: Remark | None
    ) -> Finding:
        """Return a finding with the remark's status and message, or a pass if there is no remark."""
        finding = Finding(
            name=self.name,
            aspect=aspect,
            subject=self.subject,
            status=remark.status if remark else "pass",
            measured=_rounded(measured),
            limit=_rounded(limit.value),
            bound=limit.bound,
            unit=unit,
        )
        if remark is None:
            return finding
        if remark.text:
            return finding.changed(message=remark.text)
        entry = f"checks.{self.name}.{aspect}.{remark.status}.{remark.cause}"
        arguments = {name: _wrap_argument(name, value) for name, value in remark.arguments.items()}
        for name, value in arguments.items():
            if isinstance(value, float) and value == measured:
                arguments[name] = Miss.of(value, limit.value)
        return finding.with_message(Message(entry, subject=PartName(self.subject), **arguments))


def _wrap_argument(name: str, value: object) -> object:
    if name not in _ARGUMENT_TYPES:
        return value
    return (
        list(map(_ARGUMENT_TYPES[name], value))
        if isinstance(value, list | tuple)
        else _ARGUMENT_TYPES[name](value)
    )


def nearer_limit(measured: float, expected: float, tolerance: float, least: float = 0) -> Limit:
    """Return the limit to report for a tolerance band: the upper if it is exceeded, and else the lower."""
    if measured > expected + tolerance:
        return Limit("at most", expected + tolerance)
    return Limit("at least", max(expected - tolerance, least))


def _rounded(figure: float) -> float:
    return round(float(figure), _DECIMALS) + 0.0


def place(point: Vector, frame: Array | None = None) -> Message:
    """Return a message that names a point in the assembly's coordinates. It may be given in a `frame`."""
    point = point if frame is None else frames.apply(frame, point)
    x, y, z = (round(float(each), 1) + 0.0 for each in point)
    return Message("where.point", x=x, y=y, z=z)
