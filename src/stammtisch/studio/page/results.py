"""The panels that list what to print and buy, and what was measured."""

from collections import defaultdict
from collections.abc import Sequence
from math import prod

from stammtisch.base.messages import Message, Translatable, is_in_catalogue, named
from stammtisch.checks.summary import Row, grouped
from stammtisch.formats.part_lists import by_kind, engraved_texts
from stammtisch.kit.colours import colour_name
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.plates.descriptions import advice_on_all_plates, counted, kit_totals, plate_advice, plate_line
from stammtisch.plates.durations import print_time
from stammtisch.studio.page.elements import box, message, status_icon, swatch, text
from stammtisch.studio.page.files import file_link
from stammtisch.studio.state.builder import ShownKit
from stammtisch.studio.state.tab import Tab
from stammtisch.studio.words import Wording
from stammtisch.studio.work.jobs import file_name, part_address

_WORST_FIRST = ("fail", "warn", "pass")
_MESH_CHECKS = ("mesh", "overlap")


def show_checks(kit: ShownKit, say: Wording) -> None:
    text(say("checks.heading"), tag="h2")
    rows = grouped(kit.snapshot.manifest.checks, by_subject=False)
    # The joints are what people came for, so the mesh's own figures go last.
    for row in sorted(rows, key=lambda each: (_WORST_FIRST.index(each.status), each.name in _MESH_CHECKS)):
        entry = f"checks.{row.name}.{row.aspect}"
        with box("check", data_check=row.check):
            status_icon(row.status)
            with box():
                text(say.of(Message(f"{entry}.title")) if is_in_catalogue(f"{entry}.title") else row.check)
                text(subjects_of(row, kit.snapshot.manifest, say), "quiet")
            with box("measured"):
                _show_figures(row, entry, say)
    text(say("checks.not_printed"), "quiet")


def _show_figures(row: Row, entry: str, say: Wording) -> None:
    """Draw a check's measurement and limit. If the limits differ, take the part nearest to its own."""
    is_zero = not any(each.measured for each in row.findings)
    if row.status == "pass" and is_zero and is_in_catalogue(f"{entry}.zero"):
        text(say.of(Message(f"{entry}.zero")), "title")
        return
    if len({each.limit for each in row.findings}) > 1:
        (row,) = grouped([min(row.findings, key=lambda each: abs(each.measured - each.limit))])
    text(say.of(row.measured), "title")
    text(say.of(row.limit), "quiet")


def subjects_of(row: Row, manifest: Manifest, say: Wording) -> str:
    """Return the titles of what a row has checked. Several of one kind are counted."""
    subjects = dict.fromkeys(finding.subject for finding in row.findings)
    if subjects.keys() >= {part.name for part in manifest.parts} and len(subjects) > 1:
        return say("checks.every_part")
    kinds: dict[str, list[str]] = defaultdict(list)
    for subject in subjects:
        kinds[_kind_of(subject, manifest)].append(subject)
    return ", ".join(say.of(_counted_title(kind, alike, say)) for kind, alike in kinds.items())


def _kind_of(subject: str, manifest: Manifest) -> str:
    """Return the kind of part or of contents that a finding is about, or "" for the whole kit."""
    parts = {part.name: part for part in manifest.parts}
    parts |= {copy.id: parts[copy.part] for copy in manifest.assembly}
    if subject in parts:
        return parts[subject].kind
    if subject in {axle.id for axle in manifest.axles}:
        return "axle"
    is_contents = subject in {each.name for each in manifest.contents} or is_in_catalogue(
        f"contents.{subject}"
    )
    return subject if is_contents else ""


def _counted_title(kind: str, subjects: Sequence[str], say: Wording) -> Translatable:
    if not kind:
        return say("checks.whole_kit")
    if say.part(kind) == kind:
        return named("contents", kind)
    return counted(say.part(kind), len(subjects)) if subjects[1:] else say.part(subjects[0])


def amount_to_print(manifest: Manifest, say: Wording) -> str:
    count = len(manifest.plates)
    key = "parts.plates" if count > 1 else "parts.one_plate"
    return say(key, grams=manifest.grams, count=count, time=print_time(manifest.plates))


def show_parts(kit: ShownKit, tab: Tab) -> None:
    say, manifest = tab.say, kit.snapshot.manifest
    text(say("parts.heading", amount=amount_to_print(manifest, say)), tag="h2")
    for parts in by_kind(manifest.parts).values():
        _show_row(parts, manifest, tab)
    if engraved := engraved_texts(kit.request.plan):
        text(say("parts.engraved"), tag="h3")
        for line in engraved:
            text(say.of(line), data_testid="engraved")
    _show_plates(manifest, tab)
    for offer in kit.snapshot.offers:
        message(say.render(offer), tab, "")
    if kit.snapshot.shopping:
        text(say("parts.buy"), tag="h3")
        for line in kit.snapshot.shopping:
            text(say.of(line))


def _show_row(parts: Sequence[PartEntry], manifest: Manifest, tab: Tab) -> None:
    """Draw the row of a part, or of a series with the size and weight of its largest part."""
    say, largest, is_series = tab.say, max(parts, key=lambda part: prod(part.size)), len(parts) > 1
    count, title = sum(part.quantity for part in parts), say.part(largest.kind if is_series else largest.name)
    if is_series and {part.quantity for part in parts} == {largest.quantity} != {1}:
        title = say("parts.of_each", title=title, count=largest.quantity)
    size = tuple(round(side, 1) for side in largest.size)
    with box("part", data_part=largest.kind):
        text(f"{count} ×" if count else say("parts.spare"), "count")
        with box():
            text(title, "title")
            with box("facts quiet"):
                text(say("parts.up_to" if is_series else "parts.size", size=size, grams=largest.total_grams))
                if manifest.has_chosen_colours:
                    _show_colours(parts, manifest, say)
        with box("links"):
            _show_links(parts, tab, is_inlay=False)
            _show_links([part for part in parts if part.inlay], tab, is_inlay=True)


def _show_links(parts: Sequence[PartEntry], tab: Tab, is_inlay: bool) -> None:
    """Draw a download link for each part. The links of a series show only the parts' numbers."""
    with box("files"):
        if parts[1:]:
            text(tab.say("parts.inlay") if is_inlay else "STL", "quiet")
        for part in parts:
            name = file_name(part.name, is_inlay)
            title = part.number_in_series if parts[1:] else name
            file_link(tab, title, part_address(part.name, is_inlay), name)


def _show_colours(parts: Sequence[PartEntry], manifest: Manifest, say: Wording) -> None:
    """Draw the parts' colours, as a legend for the 3D view."""
    by_name = {part.name: part for part in parts}
    of_copies = [by_name[copy.part].colours_of(copy) for copy in manifest.assembly if copy.part in by_name]
    colours = of_copies or [part.colours for part in parts]
    titles = {say.of(colour_name(body)): body for body, *_ in colours}
    titles |= {
        say("parts.inlay_in", colour=colour_name(inlay)): inlay for _, *inlays in colours for inlay in inlays
    }
    for title, colour in titles.items():
        with box("colour", "span"):
            swatch(colour)
            text(title, tag="span")


def _show_plates(manifest: Manifest, tab: Tab) -> None:
    say = tab.say
    text(say("views.plates"), tag="h3")
    for number, plate in enumerate(manifest.plates, start=1):
        with box("plate", data_testid="plate"):
            with box("spools"):
                for colour in plate.filaments.values() if manifest.has_chosen_colours else ():
                    swatch(colour)
            with box():
                text(say.of(plate_line(number, plate, manifest)))
                for advice in plate_advice(plate, manifest):
                    text(say.of(advice), "quiet")
    for advice in advice_on_all_plates(manifest):
        text(say.of(advice), "quiet")
    for line in kit_totals(manifest):
        text(say.of(line), data_testid="total")
