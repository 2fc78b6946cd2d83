"""The settings that every game has."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal

from stammtisch.base.errors import Problem
from stammtisch.base.messages import Language, Message
from stammtisch.base.sizes import Size
from stammtisch.printing.printers import DEFAULT_PRINTER, Excluded, Printer, known_printers
from stammtisch.settings.declarations import Declaration, setting
from stammtisch.settings.process import ProcessSettings


def cups_setting(help: str = "Extra dice cups.") -> Any:
    return setting(0, help, low=0, high=8)


class GameSettings(ProcessSettings):
    """Each game's `Settings` extends this."""

    # One entry for each kit that the game adds to the standard set.
    standard_kits: ClassVar[tuple[Mapping[str, object], ...]] = ()

    printer: str = setting(DEFAULT_PRINTER, "A listed model, or a profile that you saved.")
    bed: Size | None = setting(None, "Usable size of a printer that is not listed.")
    label: str = setting("", "Text that is lettered on the kit.", primary=True)
    inlay: bool = setting(False, "Fill lettering and pips with bodies for a second colour.")
    print_dice: bool = setting(False, "Print the dice instead of buying them.")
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
    """A game's own settings, and then those that every game has."""
    return sorted(declarations.values(), key=lambda each: each.name in GameSettings.declarations())
