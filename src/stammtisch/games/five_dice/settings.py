"""What can be set on the five-dice kit."""

from collections.abc import Iterator

from stammtisch.games.five_dice.dimensions import TravelCupSize
from stammtisch.toolkit import (
    CupSize,
    GameSettings,
    Message,
    clearance_notices,
    clearance_setting,
    dice_size_setting,
    setting,
)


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

    def notices(self) -> Iterator[Message]:
        return clearance_notices(self.clearance)
