"""The settings of the five-dice kit."""

from stammtisch.base.messages import Message
from stammtisch.cad.cup_sizes import Pattern
from stammtisch.games.five_dice.dimensions import TravelCupSize
from stammtisch.settings.common import ScrewLidSettings
from stammtisch.settings.declarations import setting
from stammtisch.settings.shared import dice_size_setting, pattern_setting, print_dice_setting


class Settings(ScrewLidSettings):
    """Five dice, and a cup whose screw lid keeps them in."""

    pitch = TravelCupSize.PITCH

    # The smallest cup still holds five dice of the largest size.
    cup_mouth: float = setting(70.0, low=64, high=90, unit="mm")
    cup_height: float = setting(90.0, low=80, high=120, unit="mm")
    dice_size: float = dice_size_setting()
    pattern: Pattern = pattern_setting(primary=True)
    print_dice: bool | None = print_dice_setting(Message("settings.print_dice.of_five_dice"))

    @property
    def prints_dice_by_default(self) -> bool:
        return True

    @property
    def best_for_a_logo(self) -> str:
        return "lid"

    @property
    def size(self) -> TravelCupSize:
        return TravelCupSize(self.cup_mouth, self.cup_height)
