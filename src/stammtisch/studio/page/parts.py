"""What to print and what to buy."""

from collections.abc import Mapping, Sequence
from math import prod

from stammtisch.formats.part_lists import by_kind
from stammtisch.kit.colours import colour_name
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.plates.descriptions import colour_notes, plate_advice, plate_line
from stammtisch.studio.page.elements import box, message, swatch, text
from stammtisch.studio.page.files import file_link
from stammtisch.studio.state.builder import ShownKit
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import Wording
from stammtisch.studio.work.jobs import file_name, part_address


def amount_to_print(manifest: Manifest, say: Wording) -> str:
    count = len(manifest.plates)
    return say("parts.plates" if count > 1 else "parts.one_plate", grams=manifest.grams, count=count)


def show_parts(kit: ShownKit, tab: Tab) -> None:
    say, manifest = tab.say, kit.snapshot.manifest
    text(say("parts.heading", amount=amount_to_print(manifest, say)), tag="h2")
    for parts in by_kind(manifest.parts).values():
        _show_row(parts, kit.snapshot.titles[say.language], manifest, tab)
    _show_plates(manifest, tab)
    if kit.snapshot.shopping:
        text(say("parts.buy"), tag="h3")
        for line in kit.snapshot.shopping:
            text(say.of(line))


def _show_row(parts: Sequence[PartEntry], titles: Mapping[str, str], manifest: Manifest, tab: Tab) -> None:
    """A part, or a series with the size and weight of its largest."""
    say, largest, is_series = tab.say, max(parts, key=lambda part: prod(part.size)), len(parts) > 1
    count, title = sum(part.quantity for part in parts), titles[largest.kind if is_series else largest.name]
    if is_series and {part.quantity for part in parts} == {largest.quantity} != {1}:
        title = say("parts.of_each", title=title, count=largest.quantity)
    size = tuple(round(side, 1) for side in largest.size)
    with box("part", data_part=largest.kind):
        text(f"{count} ×" if count else say("parts.spare"), "count")
        with box():
            text(title, "title")
            with box("facts quiet"):
                text(say("parts.up_to" if is_series else "parts.size", size=size, grams=largest.total_grams))
                _show_colours(parts, manifest, say)
        with box("links"):
            _show_links(parts, tab, is_inlay=False)
            _show_links([part for part in parts if part.inlay], tab, is_inlay=True)


def _show_links(parts: Sequence[PartEntry], tab: Tab, is_inlay: bool) -> None:
    """Those of a series go by their numbers."""
    with box("files"):
        if parts[1:]:
            text(tab.say("parts.inlay") if is_inlay else "STL", "quiet")
        for part in parts:
            name = file_name(part.name, is_inlay)
            title = part.name.removeprefix(f"{part.series}-") if parts[1:] else name
            file_link(tab, title, part_address(part.name, is_inlay), name)


def _show_colours(parts: Sequence[PartEntry], manifest: Manifest, say: Wording) -> None:
    """The key to the colours of the view."""
    by_name = {part.name: part for part in parts}
    of_copies = [by_name[copy.part].colours_of(copy) for copy in manifest.assembly if copy.part in by_name]
    colours = of_copies or [part.colours for part in parts]
    titles = {body: say.of(colour_name(body)) for body, *_ in colours}
    titles |= {
        inlay: say("parts.inlay_in", colour=colour_name(inlay)) for _, *inlays in colours for inlay in inlays
    }
    for colour, title in titles.items():
        with box("colour", "span"):
            swatch(colour)
            text(title, tag="span")


def _show_plates(manifest: Manifest, tab: Tab) -> None:
    say = tab.say
    text(say("views.plates"), tag="h3")
    for number, plate in enumerate(manifest.plates, start=1):
        with box("plate", data_testid="plate"):
            with box("spools"):
                for colour in plate.filaments.values() if manifest.is_plated_as_pictured else ():
                    swatch(colour)
            with box():
                text(say.of(plate_line(number, plate, manifest)))
                for advice in plate_advice(plate, manifest):
                    text(say.of(advice), "quiet")
    for line in colour_notes(manifest):
        message(say.render(line), tab, "")
