"""The settings that every game has."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal

from stammtisch.artwork.logo.ink import Ink
from stammtisch.base.errors import Problem
from stammtisch.base.files import Attachment
from stammtisch.base.message_arguments import Change, SettingValue
from stammtisch.base.messages import Language, Message, Translatable
from stammtisch.cad.cup_sizes import Pattern
from stammtisch.joints.screw.sizes import MAX_THREAD_CLEARANCE, automatic_clearance
from stammtisch.kit.colours import Role, code_of
from stammtisch.printing.models import DEFAULT_PRINTER, DETAILS, known_models
from stammtisch.printing.printers import Bed, Origin, Printer, Rectangles
from stammtisch.printing.speeds import Changer, SpeedClass
from stammtisch.settings.declarations import Declaration, setting
from stammtisch.settings.files import File
from stammtisch.settings.shared import (
    ProcessSettings,
    clearance_setting,
    filament_price_setting,
    filaments_setting,
    pattern_setting,
    print_dice_setting,
)
from stammtisch.settings.values import BY_PLAYER, Colours, as_colour_list

NAMED_CUP = "named-cup"

PlateRule = Literal["fewest", "by-colour"]


def cups_setting(help: Translatable = "") -> Any:
    return setting(0, help, low=0, high=8)


class GameSettings(ProcessSettings):
    """The settings that all games share. Each game's `Settings` extends this class."""

    # One entry for each kit that the game adds to the standard set.
    standard_kits: ClassVar[tuple[Mapping[str, object], ...]] = ()
    # Kits that differ in this setting have parts of the same names that do not go together.
    design_setting: ClassVar[str | None] = None
    # The setting that counts the players who have parts of their own.
    seat_setting: ClassVar[str | None] = None
    # The game's own switches and choices that decide which parts have a face for a logo.
    logo_settings: ClassVar[tuple[str, ...]] = ()
    # Whether the kit is of use to someone who has its files, but not Stammtisch.
    can_be_shared: ClassVar[bool] = True
    # Whether the dice stay under the cup in play, so that its lettering must read that way up.
    cups_stand_mouth_down: ClassVar[bool] = False

    printer: str = setting(DEFAULT_PRINTER, topic="printer", primary=True)
    bed: Bed | None = setting(None, topic="printer")
    label: str = setting("", topic="words", primary=True, kind="lines")
    logo: File | None = setting(None, topic="words", primary=True, kind="file")
    logo_on: tuple[str, ...] | None = setting(None, topic="words", kind="parts")
    logo_ink: Ink = setting("auto", topic="words", primary=True)
    logo_invert: bool = setting(False, topic="words")
    font: File | None = setting(None, topic="words", primary=True, kind="file")
    names: tuple[str, ...] = setting((), topic="words", primary=True, kind="texts")
    pattern: Pattern = pattern_setting()
    inlay: bool = setting(False, topic="words", primary=True)
    colour: Colours = setting({}, topic="look", primary=True)
    plates: PlateRule | None = setting(None, topic="printer")
    filaments: int | None = filaments_setting()
    filament_price: float | None = filament_price_setting()
    print_dice: bool | None = print_dice_setting()
    cups: int = cups_setting()
    paper: Literal["a4", "letter"] = setting("a4", topic="words")
    language: Language = setting("en", topic="words")
    # The rest of the printer's description. It comes with a listed model, and cannot be set.
    origin: Origin = "corner"
    excluded: Rectangles = ()
    start_lines: Rectangles = ()
    speed: SpeedClass | None = None
    changer: Changer = "ams"

    @property
    def machine(self) -> Printer:
        bed = self.bed or known_models()[DEFAULT_PRINTER].settings["bed"]
        return Printer.described(self.printer, bed, **{name: getattr(self, name) for name in DETAILS})

    @property
    def plate_rule(self) -> PlateRule:
        return self.plates or ("by-colour" if self.colour else "fewest")

    @property
    def lettering_colour(self) -> str | None:
        """The colour code that the user chose for lettering, if any."""
        named = self.colour.get(Role.LETTERING)
        return code_of(str(named)) if named else None

    @property
    def filament_count(self) -> int:
        return self.filaments or (2 if self.inlay else 1)

    @property
    def prints_dice(self) -> bool:
        return self.prints_dice_by_default if self.print_dice is None else self.print_dice

    @property
    def prints_dice_by_default(self) -> bool:
        """Whether the dice are printed when `print_dice` is not set."""
        return False

    @property
    def seats(self) -> int:
        """The number of players who have parts of their own."""
        return getattr(self, self.seat_setting) if self.seat_setting else 1

    @property
    def title(self) -> str:
        """The label, joined into one line."""
        return self.label.replace("\n", " · ")

    @property
    def plain_cups(self) -> int:
        return self.cups

    @property
    def extra_cups(self) -> int:
        return self.plain_cups + len(self.names)

    @property
    def cups_lie_loose(self) -> bool:
        """Whether the extra cups are laid beside the game. If not, its plan has put them in their places."""
        return True

    @property
    def best_for_a_logo(self) -> str | None:
        """The name of the game's own part that carries the logo by default, if there is one."""
        return None

    @property
    def logo_parts(self) -> tuple[str, ...]:
        if self.logo_on:
            return self.logo_on
        if self.best_for_a_logo:
            return (self.best_for_a_logo,)
        return (*(["cup"] if self.cups else []), *([NAMED_CUP] if self.names else []))

    def files(self) -> dict[str, Attachment]:
        """Return the user's logo and font, by setting."""
        return {name: file for name in self.of_kind("file") if (file := getattr(self, name))}

    def own_texts(self) -> dict[str, tuple[str, ...]]:
        """Return the texts that the user wants lettered, by setting. Defaults are left out."""
        given = {name: getattr(self, name) for name in self.of_kind("lines", "texts")}
        return {
            name: (value,) if isinstance(value, str) else value
            for name, value in given.items()
            if value and value != self.declarations()[name].default
        }

    @property
    def name_suffix(self) -> str:
        """The text that follows the game's name in the name of the kit's folder."""
        return ""

    def automatic_values(self) -> dict[str, float]:
        """Return the values in effect for those of the game's own settings that may be left unset."""
        return {}

    def automatic_settings(self) -> dict[str, object]:
        """Return the values in effect for all settings that may be left unset."""
        chosen: dict[str, object] = {"plates": self.plate_rule, "filaments": self.filament_count}
        if "print_dice" in self.declarations():
            chosen["print_dice"] = self.prints_dice
        if self.logo:
            chosen["logo_on"] = list(self.logo_parts)
        return {**chosen, **self.automatic_values()}

    def common_conflicts(self) -> Iterator[Problem]:
        yield from self.process_conflicts()
        if self.inlay and self.filaments == 1:
            ways = [Change("filaments", 2), Change("inlay", False)]
            message = Message("process.inlay_needs_two", filaments=SettingValue("filaments", 1), ways=ways)
            yield Problem(message, "filaments", depends_on=("inlay",))
        given = as_colour_list(self.colour.get(BY_PLAYER))
        if len(given) not in (1, self.seats):
            cause = "colour.not_one_each" if self.seats > 1 else "colour.one_player"
            way = Change("colour", self.colour | {BY_PLAYER.value: given[0]})
            message = Message(cause, count=len(given), players=self.seats, first=given[0], way=way)
            yield Problem(message, "colour", depends_on=[self.seat_setting] if self.seat_setting else [])

    def conflicts(self) -> Iterator[Problem]:
        """Yield a problem for the game's own values that are each in range but do not work together."""
        return iter(())

    def in_pieces(self) -> tuple[Message, dict[str, object]] | None:
        """Return why an oversized part is not split further, and the changes that would split it."""
        return None

    def notices(self) -> Iterator[Message]:
        """Yield a notice for each value that is accepted but unusual."""
        return iter(())

    def offers(self) -> Iterator[Message]:
        """Yield the changes that some would prefer, although nothing is wrong without them."""
        return iter(())


def own_settings_first(declarations: Mapping[str, Declaration]) -> list[Declaration]:
    """Sort a game's own settings before those that every game has."""
    return sorted(declarations.values(), key=lambda each: each.name in GameSettings.declarations())


class ScrewLidSettings(GameSettings):
    pitch: ClassVar[float]

    clearance: float | None = clearance_setting()
    spare_lids: tuple[float, ...] = setting(
        (), topic="fit", low=0, high=MAX_THREAD_CLEARANCE, unit="mm", kind="numbers"
    )

    @property
    def lid_clearance(self) -> float:
        return automatic_clearance(self.layer_height) if self.clearance is None else self.clearance

    def automatic_values(self) -> dict[str, float]:
        return {"clearance": self.lid_clearance}

    def notices(self) -> Iterator[Message]:
        if self.lid_clearance in self.spare_lids:
            others = Change(
                "spare_lids", tuple(each for each in self.spare_lids if each != self.lid_clearance)
            )
            yield Message("notice.spare_is_the_lid", clearance=self.lid_clearance, way=others)
