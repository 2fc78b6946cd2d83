"""The settings of the Schocken box."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Literal

from stammtisch.base.errors import Problem
from stammtisch.base.message_arguments import Change, SettingValue
from stammtisch.base.messages import Message
from stammtisch.cad.cup_sizes import Pattern
from stammtisch.games.schocken.caddy_size import LARGEST_DIE, CaddySize
from stammtisch.games.schocken.dimensions import BaseSize, BoxSize, CupFootSize, DiscSize, SpindleSize
from stammtisch.joints.screw.sizes import M12
from stammtisch.settings.common import ScrewLidSettings, cups_setting
from stammtisch.settings.declarations import setting
from stammtisch.settings.shared import dice_size_setting, pattern_setting, print_dice_setting

DICE_PER_THROW = 3
HALF = "½"

_USUAL_THICKNESS = 3.0
_BASES: dict[str, type[BaseSize]] = {
    "box": BoxSize,
    "spindle": SpindleSize,
    "cup": CupFootSize,
    "caddy": CaddySize,
}

Style = Literal["box", "spindle", "cup", "caddy"]
HouseRule = Literal["jule", "schock-aus-takes-all", "last-throw-covered"]


class Settings(ScrewLidSettings):
    """A box for Schocken: base, screw lid and penalty discs."""

    standard_kits = ({},)
    logo_settings = ("style",)
    pitch = M12.pitch
    cups_stand_mouth_down = True

    discs: int = setting(14, low=1, high=30, primary=True)
    marked: int = setting(1, low=0, high=4)
    mark: str = setting(HALF, topic="words", kind="lines")
    disc_label: str = setting("", topic="words", kind="lines", one_line=True)
    disc_diameter: float = setting(50.0, low=36, high=80, unit="mm", step=0.5)
    disc_thickness: float | None = setting(None, low=2, high=6, unit="mm", step=0.2)
    style: Style = setting("box", Message("settings.style.of_schocken"), topic="look", primary=True)
    pattern: Pattern = pattern_setting(Message("settings.pattern.of_schocken"), primary=True)
    dice: int = setting(DICE_PER_THROW, low=0, high=6)
    dice_size: float = dice_size_setting()
    print_dice: bool | None = print_dice_setting(Message("settings.print_dice.of_schocken"))
    cups: int = cups_setting(Message("settings.cups.of_schocken"))
    house_rules: tuple[HouseRule, ...] = setting(())

    @property
    def disc(self) -> DiscSize:
        return self.base.disc

    @property
    def base(self) -> BaseSize:
        disc = DiscSize(self.disc_diameter, self.disc_thickness or _USUAL_THICKNESS)
        dice = self.dice if self._has_bays else 0
        size = _BASES[self.style](disc, self.discs, dice, self.dice_size)
        if self.disc_thickness or size.printed_headroom(self.process) >= 0:
            return size
        # These layers round each disc up until the lid cannot close, so the base makes room for that.
        return replace(size, disc=replace(disc, thickness=self.process.printed_height(disc.thickness)))

    @property
    def _has_bays(self) -> bool:
        return self.style in ("box", "cup")

    @property
    def plain_cups(self) -> int:
        is_empty_caddy = self.style == "caddy" and not (self.cups or self.names)
        return CaddySize.USUAL_CUPS if is_empty_caddy else self.cups

    @property
    def cups_lie_loose(self) -> bool:
        return self.style != "caddy"

    def automatic_values(self) -> dict[str, float]:
        return super().automatic_values() | {"disc_thickness": self.disc.thickness}

    @property
    def prints_dice_by_default(self) -> bool:
        return self.extra_cups > 0

    @property
    def cups_to_throw_with(self) -> int:
        return self.extra_cups + (self.style == "cup")

    @property
    def best_for_a_logo(self) -> str | None:
        return {"box": "base", "caddy": "base", "cup": "lid"}.get(self.style)

    def conflicts(self) -> Iterator[Problem]:
        if self.marked > self.discs:
            message = Message(
                "schocken.too_many_marked",
                marked=SettingValue("marked", self.marked),
                discs=SettingValue("discs", self.discs),
                ways=[Change("marked", self.discs), Change("discs", self.marked)],
            )
            yield Problem(message, "marked", depends_on=("discs",))
        if not self.base.keeps_dice_in:
            message = Message(
                "schocken.dice_uncovered",
                dice=SettingValue("dice", self.dice),
                size=SettingValue("dice_size", self.dice_size),
                diameter=self.disc_diameter,
                ways=list(self._ways_to_cover_the_dice()),
            )
            sizes = ("dice_size", "disc_diameter", "disc_thickness", "discs", "style")
            yield Problem(message, "dice", depends_on=sizes)
        if self.style == "caddy":
            yield from self._conflicts_of_a_caddy()

    def _conflicts_of_a_caddy(self) -> Iterator[Problem]:
        fewest, most, named = CaddySize.FEWEST_CUPS, CaddySize.MOST_CUPS, len(self.names)
        loose = Change("style", "box")
        if not fewest <= self.extra_cups <= most:
            plain = (most if self.extra_cups > most else fewest) - named
            ways = [Change("cups", plain), loose] if plain >= 0 else [loose]
            message = Message(
                "schocken.caddy_cups", count=self.extra_cups, fewest=fewest, most=most, ways=ways
            )
            yield Problem(message, "cups" if plain >= 0 else "names", depends_on=("cups", "names", "style"))
        if self.dice_size > LARGEST_DIE:
            size, way = SettingValue("dice_size", self.dice_size), Change("dice_size", LARGEST_DIE)
            yield Problem(
                Message("schocken.caddy_dice", size=size, way=way), "dice_size", depends_on=("style",)
            )

    def _ways_to_cover_the_dice(self) -> Iterator[Change]:
        widest = int(self.declarations()["disc_diameter"].high)
        for diameter in range(int(self.disc_diameter), widest + 1):
            if replace(self.base, disc=replace(self.disc, diameter=diameter)).keeps_dice_in:
                yield Change("disc_diameter", diameter)
                break
        fewer = (dice for dice in reversed(range(self.dice)) if replace(self.base, dice=dice).keeps_dice_in)
        yield Change("dice", next(fewer))

    def notices(self) -> Iterator[Message]:
        yield from super().notices()
        if not self._has_bays and self.dice not in (0, DICE_PER_THROW):
            dice = SettingValue("dice", self.dice)
            ways = [Change("style", "box"), Change("style", "cup")]
            yield Message(f"schocken.no_bay_in_{self.style}", dice=dice, ways=ways)
        box = self.base
        if isinstance(box, BoxSize) and self.pattern != "plain" and not box.wall.takes_a_pattern:
            enough = next(n for n in count(self.discs) if replace(box, discs=n).wall.takes_a_pattern)
            pattern = SettingValue("pattern", self.pattern)
            yield Message("schocken.low_wall", pattern=pattern, change=Change("discs", enough))
