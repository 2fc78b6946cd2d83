"""What a game returns: solids, and how they go together."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from stammtisch.kit.assembly import Assembly
from stammtisch.kit.placements import Zone

if TYPE_CHECKING:
    from cadquery import Shape

GREEN = "#3f7d5c"
AMBER = "#d9a441"
CREAM = "#eadfc4"
RED = "#b8433a"
BROWN = "#96633c"
WHITE = "#f4f2ec"
INK = "#26221e"

APART = "apart"  # The pose that pictures show as "taken apart".


@dataclass(frozen=True, eq=False)
class Part:
    """One solid, lying on z = 0 as it prints.

    `inlay` fills its lettering. `colour_change` is the range of heights at which a change of filament
    shows that lettering. A `balanced` part is printed solid, and its centre of mass is checked.
    """

    name: str
    solid: "Shape"
    colour: str = GREEN
    zones: tuple[Zone, ...] = ()
    inlay: "Shape | None" = None
    colour_change: tuple[float, float] | None = None
    balanced: bool = False


@dataclass(frozen=True)
class Kit:
    parts: tuple[Part, ...]
    layout: Assembly
