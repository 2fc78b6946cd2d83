"""The settings that every game has."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal

from stammtisch.base.errors import Problem
from stammtisch.base.messages import Language, Message
from stammtisch.base.sizes import Size
from stammtisch.printing.printers import DEFAULT_PRINTER, Excluded, Printer, known_printers
from stammtisch.settings.declarations import Declaration, setting
from stammtisch.settings.process import ProcessSettings
from stammtisch.settings.shared import Pattern, pattern_setting, print_dice_setting


def cups_setting(help: str = "Extra dice cups.") -> Any:
    return setting(0, help, low=0, high=8)


class GameSettings(ProcessSettings):
    """Each game's `Settings` extends this."""

    # One entry for each kit that the game adds to the standard set.
    standard_kits: ClassVar[tuple[Mapping[str, object], ...]] = ()
    # What a kit of recipe format 1 was, in the settings that came later and have another default.
    format_1_values: ClassVar[tuple[tuple[str, str], ...]] = (("pattern", "plain"),)
    # Kits that differ in this setting have parts of the same names that do not go together.
    design_setting: ClassVar[str | None] = None

    printer: str = setting(DEFAULT_PRINTER, "A listed model, or a profile that you saved.")
    bed: Size | None = setting(None, "Usable size of a printer that is not listed.")
    label: str = setting("", "Text that is lettered on the kit.", primary=True)
    pattern: Pattern = pattern_setting()
    inlay: bool = setting(False, "Fill lettering and pips with bodies for a second colour.")
    print_dice: bool = print_dice_setting()
    cups: int = cups_setting()
    paper: Literal["a4", "letter"] = setting("a4", "Paper size of the guide.")
    language: Language = setting("en", "Language of the guide.")
    excluded: Excluded = ()

    @property
    def machine(self) -> Printer:
        bed = self.bed or known_printers()[DEFAULT_PRINTER].bed
        return Printer(name=self.printer, bed=bed, excluded=self.excluded)

    @property
    def name_suffix(self) -> str:
        """What the kit's folder adds to the game's name."""
        return ""

    def automatic_values(self) -> dict[str, float]:
        """What was chosen for the settings that may be left open."""
        return {}

    def conflicts(self) -> Iterator[Problem]:
        """Values that are each in range but do not work together."""
        return iter(())

    def notices(self) -> Iterator[Message]:
        """What to expect of values that are accepted but unusual."""
        return iter(())


def own_first(declarations: Mapping[str, Declaration]) -> list[Declaration]:
    """What is offered of a game's own settings, and then of those that every game has."""
    offered = (each for each in declarations.values() if each.offered)
    return sorted(offered, key=lambda each: each.name in GameSettings.declarations())
