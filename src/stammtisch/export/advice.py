"""What both the terminal and the guide advise: what to buy or cut, and when to change filament."""

from collections import Counter

from stammtisch.base.messages import Language
from stammtisch.base.phrases import Phrases
from stammtisch.kit.manifest import Manifest, Plate
from stammtisch.settings.common import GameSettings


def shopping_list(manifest: Manifest, settings: GameSettings, language: Language) -> list[str]:
    phrases = Phrases("advice", language)
    counts = Counter((item.item, item.size) for item in manifest.bought)
    if settings.dice_needed and not settings.prints_dice:
        # The game needs its dice even where the kit has no place for them.
        die = ("die", (settings.die_edge,) * 3)
        counts[die] = max(counts[die], settings.dice_needed)
    return [
        phrases(
            f"buy.{item if item in phrases.table('buy') else 'other'}", count=count, item=item, x=x, y=y, z=z
        )
        for (item, (x, y, z)), count in counts.items()
    ]


def filament_advice(plate: Plate, settings: GameSettings, language: Language) -> str:
    if settings.inlay or not plate.filament_change:
        return ""
    return Phrases("advice", language)("filament_change", height=plate.filament_change)
