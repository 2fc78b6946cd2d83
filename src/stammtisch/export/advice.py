"""What the terminal, the guide and the studio all advise: how to slice, and what to buy or cut."""

from collections import Counter
from collections.abc import Iterator

from stammtisch.base.messages import Message, is_listed
from stammtisch.base.phrases import Phrases
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.placements import Bought
from stammtisch.kit.plan import Dice
from stammtisch.printing.rules import INFILL_PERCENT, STOCK_WALLS


def shopping_list(manifest: Manifest, dice: Dice | None) -> list[Message]:
    counts = Counter((_kind(item), item.size) for item in manifest.bought)
    if dice and not dice.printed:
        # The game needs its dice even where the kit has no place for them.
        die = ("die", (dice.edge, dice.edge, dice.edge))
        counts[die] = max(counts[die], dice.count)
    lines = []
    for (item, (x, y, z)), count in counts.items():
        kinds = (f"several_{item}", item) if count > 1 else (item,)
        kind = next((each for each in kinds if is_listed(f"advice.buy.{each}")), "other")
        lines.append(Message(f"advice.buy.{kind}", count=count, item=item, x=x, y=y, z=z))
    return lines


def _kind(bought: Bought) -> str:
    return "felt_disc" if (bought.item, bought.shape) == ("felt", "cylinder") else bought.item


def slicer_advice(manifest: Manifest, phrases: Phrases) -> Iterator[str]:
    yield phrases(
        "slicer.settings",
        nozzle=manifest.process.nozzle,
        layer=manifest.process.layer_height,
        material=manifest.process.material_name,
        walls=STOCK_WALLS,
        infill=INFILL_PERCENT,
    )
    if any(part.balanced for part in manifest.parts):
        yield phrases("slicer.dice")
