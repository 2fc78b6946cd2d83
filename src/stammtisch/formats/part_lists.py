"""What to print, how to slice it and what to buy, as the terminal, the guide and the studio list it."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from stammtisch.base.message_arguments import PartName
from stammtisch.base.messages import Message, Phrasebook, is_in_catalogue
from stammtisch.base.sizes import Size
from stammtisch.kit.guide import Guide
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.plan import Dice, Plan
from stammtisch.kit.records import Bought
from stammtisch.plates.lettering import copies_to_paint
from stammtisch.printing.rules import INFILL_PERCENT, STOCK_WALLS

# How many to buy of each item, by its kind and size.
Purchases = Counter[tuple[str, Size]]


class PartRow(NamedTuple):
    """A row of the parts table: one part, or a series with the size of its largest part."""

    parts: Sequence[PartEntry]
    title: str
    quantity: str
    size: str
    grams: str


def by_kind(parts: Iterable[PartEntry]) -> dict[str, list[PartEntry]]:
    """Group parts by kind, so that the parts of a series are listed together."""
    series: dict[str, list[PartEntry]] = defaultdict(list)
    for part in parts:
        series[part.kind].append(part)
    return series


def part_rows(manifest: Manifest, guide: Guide, phrases: Phrasebook) -> Iterator[PartRow]:
    for kind, parts in by_kind(manifest.printed_parts).items():
        count = parts[0].quantity
        yield PartRow(
            parts,
            title_of_kind(kind, guide, phrases),
            phrases("print.one_each", count=count) if parts[1:] else str(count),
            format_size(max((part.size for part in reversed(parts)), key=math.prod), phrases),
            phrases.number(round(sum(part.total_grams * part.quantity for part in parts), 1)),
        )


def format_size(size: Sequence[float], phrases: Phrasebook) -> str:
    return " × ".join(phrases.number(round(side, 1)) for side in size)


def part_title(part: PartEntry, guide: Guide, phrases: Phrasebook) -> str:
    return guide.part_names.get(part.name) or title_of_kind(part.kind, guide, phrases)


def title_of_kind(kind: str, guide: Guide, phrases: Phrasebook) -> str:
    return guide.part_names.get(kind) or str(phrases.table("parts").get(kind, kind))


def engraved_texts(plan: Plan) -> list[Message]:
    """Quote each of the user's texts in full, with the part that carries it, so that it can be proofread."""
    texts = {part.name: each.text for part in plan.parts if (each := part.inscription) and each.text}
    return [
        Message("summary.engraved", part=PartName(part), lines=[f'"{line}"' for line in text.split("\n")])
        for part, text in texts.items()
    ]


def shopping_list(manifest: Manifest, dice: Dice | None) -> list[Message]:
    return shopping_lines(purchases(manifest, dice))


def purchases(manifest: Manifest, dice: Dice | None) -> Purchases:
    counts = Counter((_shopping_kind(item), item.size) for item in manifest.bought)
    if dice and not dice.printed:
        # The game needs its dice even where the kit has no place for them.
        die = ("die", (dice.edge, dice.edge, dice.edge))
        counts[die] = max(counts[die], dice.count)
    if dice and dice.lacks_a_cup:
        counts["cup", (0, 0, 0)] = 1
    if copies_to_paint(manifest):
        counts["paint", (0, 0, 0)] = 1
    return counts


def shopping_lines(counts: Purchases) -> list[Message]:
    lines = []
    for (item, (x, y, z)), count in counts.items():
        kinds = (f"several_{item}", item) if count > 1 else (item,)
        kind = next((each for each in kinds if is_in_catalogue(f"advice.buy.{each}")), "other")
        lines.append(Message(f"advice.buy.{kind}", count=count, item=item, x=x, y=y, z=z))
    return lines


def _shopping_kind(bought: Bought) -> str:
    return "felt_disc" if (bought.item, bought.shape) == ("felt", "cylinder") else bought.item


def slicer_advice(manifest: Manifest, phrases: Phrasebook) -> Iterator[str]:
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
