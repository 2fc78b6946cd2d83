"""The settings that every game has, and the ones that several share."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal

from stammtisch.artwork.typesetting import TextSpace
from stammtisch.base.errors import Problem
from stammtisch.base.messages import Language, Message
from stammtisch.base.sizes import Size
from stammtisch.cad.sizes import CupSize
from stammtisch.printing.printers import DEFAULT_PRINTER, Excluded, Printer, known_printers
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MAX_CLEARANCE, MIN_HINGE_CLEARANCE
from stammtisch.settings.declarations import Declaration, Declared, setting

TIGHT_CLEARANCE = 0.1
LOOSE_CLEARANCE = 0.4
STANDARD_DIE = 16.0


def clearance_setting(
    default: float | None = 0.3, help: str = "Radial play of the lid's thread. Raise it if the lid is tight."
) -> Any:
    return setting(default, help, low=0, high=MAX_CLEARANCE, unit="mm", step=0.01, primary=True)


def hinge_clearance_setting(
    default: float | None = 0.3, help: str = "Radial play of the axle. Raise it if the flaps are stiff."
) -> Any:
    return setting(default, help, low=MIN_HINGE_CLEARANCE, high=MAX_CLEARANCE, unit="mm", step=0.01)


def axle_setting() -> Any:
    return setting(
        1.75, "Axle diameter: 1.75 for filament, 3 for a rod.", low=1.75, high=3, unit="mm", step=0.05
    )


def dice_size_setting() -> Any:
    return setting(STANDARD_DIE, "Edge length of the dice.", low=10, high=25, unit="mm", step=0.5)


def clearance_notices(clearance: float) -> Iterator[Message]:
    if clearance < TIGHT_CLEARANCE:
        yield Message("notice.tight_clearance", clearance=clearance, limit=TIGHT_CLEARANCE)
    if clearance > LOOSE_CLEARANCE:
        yield Message("notice.loose_clearance", clearance=clearance, limit=LOOSE_CLEARANCE)


class GameSettings(Declared):
    """Each game's `Settings` extends this. It must say how large its parts are and where its label goes."""

    # One entry for each kit that the game adds to the standard set.
    standard_kits: ClassVar[tuple[Mapping[str, object], ...]] = ()

    printer: str = setting(DEFAULT_PRINTER, "A listed model, or a profile that you saved.")
    bed: Size | None = setting(None, "Usable size of a printer that is not listed.")
    label: str = setting("", "Text that is lettered on the kit.", primary=True)
    inlay: bool = setting(False, "Fill lettering and pips with bodies for a second colour.")
    print_dice: bool = setting(False, "Print the dice instead of buying them.")
    cups: int = setting(0, "Extra dice cups. In Schocken each comes with three printed dice.", low=0, high=8)
    paper: Literal["a4", "letter"] = setting("a4", "Paper size of the guide.")
    language: Language = setting("en", "Language of the guide.")
    excluded: Excluded = ()

    @property
    def process(self) -> Process:
        return Process()

    @property
    def machine(self) -> Printer:
        bed = self.bed or known_printers()[DEFAULT_PRINTER].bed
        return Printer(name=self.printer, bed=bed, excluded=self.excluded)

    @property
    def name_suffix(self) -> str:
        """What the kit's folder adds to the game's name."""
        return ""

    @property
    def dice_needed(self) -> int:
        return 0

    @property
    def die_edge(self) -> float:
        return float(getattr(self, "dice_size", STANDARD_DIE))

    @property
    def prints_dice(self) -> bool:
        return self.print_dice

    def label_space(self) -> TextSpace:
        raise NotImplementedError

    def part_sizes(self) -> dict[str, Size]:
        """The bounding boxes of the parts that could be too large for a bed."""
        raise NotImplementedError

    def automatic_values(self) -> dict[str, float]:
        """What was chosen for the settings that may be left open."""
        return {}

    def conflicts(self) -> Iterator[Problem]:
        """Values that are each in range but do not work together."""
        return iter(())

    def notices(self) -> Iterator[Message]:
        """What to expect of values that are accepted but unusual."""
        if self.print_dice and not self.dice_needed:
            yield Message("notice.no_dice_to_print")

    def printed_sizes(self) -> dict[str, Size]:
        return self.part_sizes() | ({"dice cup": CupSize().bounds} if self.cups else {})

    def fits_the_bed(self) -> bool:
        machine = self.machine
        return all(machine.excess(size) <= 0 for size in self.printed_sizes().values())

    def label_fits(self) -> bool:
        return not self.label or self.label_space().holds(self.label)


def own_first(declarations: Mapping[str, Declaration]) -> list[Declaration]:
    """A game's own settings, and then those that every game has."""
    return sorted(declarations.values(), key=lambda each: each.name in GameSettings.declarations())
