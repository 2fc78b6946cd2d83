"""A game's plan: its parts, how each is made, and how they go together. It needs no CAD."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from stammtisch.artwork.inscription import Inscription, Mark
from stammtisch.base import frames
from stammtisch.base.sizes import Box
from stammtisch.kit.assembly import Assembly
from stammtisch.kit.colours import Role
from stammtisch.kit.records import Placement


@dataclass(frozen=True, init=False)
class Spec:
    """A deferred call: a module-level function and all that decides its result. Equal specs are made once.

    An argument may be a spec itself, for a blank that several parts, or several builds, start from.
    """

    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]

    def __init__(self, function: Callable[..., Any], *arguments: Hashable) -> None:
        object.__setattr__(self, "function", function)
        object.__setattr__(self, "arguments", arguments)


@dataclass(frozen=True)
class Part:
    """One solid, lying on z = 0 as it prints. Its spec gives a `Workpiece` that lies within `bounds`.

    `inscription` is the user's label or logo, and `mark` is the part's own text. Parts of one `series`,
    such as the flaps, are listed together.
    """

    name: str
    role: Role
    spec: Spec
    bounds: Box
    inscription: Inscription | None = None
    series: str | None = None
    mark: Mark | None = None


@dataclass(frozen=True)
class Dice:
    """The dice that a game is played with. The kit may have a place for fewer.

    `lacks_a_cup` means that they are thrown from a cup, and that the kit has none.
    """

    count: int
    edge: float
    printed: bool
    lacks_a_cup: bool = False


@dataclass(frozen=True)
class Plan:
    """A kit's parts and their layout. `owners` gives the player, from 1, whose colour a copy may have."""

    parts: tuple[Part, ...]
    layout: Assembly
    dice: Dice | None = None
    owners: Mapping[str, int] = field(default_factory=dict)

    @property
    def logo_carriers(self) -> list[str]:
        """The names by which `logo_on` picks a part."""
        inscriptions = (part.inscription for part in self.parts if part.inscription)
        return list(dict.fromkeys(name for each in inscriptions for name in each.logo_as))

    @classmethod
    def of_one(cls, part: Part) -> Self:
        """Return a plan with a single copy of a single part."""
        copy = Placement(id=part.name, part=part.name, matrix=frames.move())
        return cls((part,), Assembly(assembly=(copy,)))
