"""What can be set on the five-dice kit."""

from collections.abc import Iterator

from stammtisch.artwork.typesetting import TextSpace
from stammtisch.base.messages import Message
from stammtisch.base.sizes import Size
from stammtisch.cad.sizes import CupSize
from stammtisch.games.five_dice.dimensions import DICE, TravelCupSize
from stammtisch.settings.common import GameSettings, clearance_notices, clearance_setting, dice_size_setting
from stammtisch.settings.declarations import setting


class Settings(GameSettings):
    """Five dice, and a cup whose screw lid keeps them in."""

    clearance: float = clearance_setting()
    # At their lower bounds, both still hold five dice of the largest size.
    cup_mouth: float = setting(70.0, "Inner diameter of the cup.", low=64, high=90, unit="mm")
    cup_height: float = setting(90.0, "Height of the cup.", low=80, high=120, unit="mm")
    dice_size: float = dice_size_setting()

    @property
    def size(self) -> TravelCupSize:
        return TravelCupSize(CupSize(self.cup_mouth, self.cup_height))

    @property
    def dice_needed(self) -> int:
        return DICE

    @property
    def prints_dice(self) -> bool:
        return True

    def label_space(self) -> TextSpace:
        return self.size.label_space

    def part_sizes(self) -> dict[str, Size]:
        size = self.size
        cup, lid = size.thread.diameter, 2 * size.lid_radius
        return {"cup": (cup, cup, self.cup_height), "lid": (lid, lid, size.lid_top - size.lid_bottom)}

    def notices(self) -> Iterator[Message]:
        return clearance_notices(self.clearance)
