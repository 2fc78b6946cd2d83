"""Put print times into words."""

from collections.abc import Sequence

from stammtisch.base.messages import Message
from stammtisch.kit.records import Plate

_HOUR = 60
# From an hour on, an estimate is given to so many minutes.
_STEP = 5


def duration(minutes: int) -> Message:
    hours, rest = divmod(minutes if minutes < _HOUR else _STEP * round(minutes / _STEP), _HOUR)
    key = "minutes" if not hours else "hours_and_minutes" if rest else "hours"
    return Message(f"time.{key}", hours=hours, minutes=rest)


def print_time(plates: Sequence[Plate], range_key: str = "time.range") -> Message:
    """Return the time of some plates, or its range from a fast printer to a slow one."""
    least = duration(sum(plate.fastest_minutes for plate in plates))
    most = duration(sum(plate.minutes for plate in plates))
    return most if least == most else Message(range_key, least=least, most=most)
