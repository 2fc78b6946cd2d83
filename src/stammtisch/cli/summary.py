"""Print a kit's summary: what to print and buy, what a rebuild changed, and what to open next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stammtisch.base.messages import Message
from stammtisch.base.names import printable, quote
from stammtisch.base.sizes import show_size
from stammtisch.cli.terminal import say, show, table
from stammtisch.folder.writing import Written
from stammtisch.formats.part_lists import Purchases, engraved_texts, purchases, shopping_lines, shopping_list
from stammtisch.joints.fit_window import joint_windows
from stammtisch.kit.files import GUIDE_FILE, PLATE_FAMILIES, plate_file
from stammtisch.kit.manifest import Inventory, Manifest
from stammtisch.kit.plan import Dice
from stammtisch.pipeline.making import BuiltKit
from stammtisch.plates.descriptions import (
    advice_on_all_plates,
    batch_totals,
    counted,
    kit_totals,
    plate_advice,
    plate_line,
)
from stammtisch.settings.common import GameSettings
from stammtisch.settings.values import NONE, show_colours

_MOST_FILES_NAMED = 3
_FILE_SETTINGS = GameSettings.of_kind("file")


class _Reprint(NamedTuple):
    """What to print after a rebuild: changed parts `again`, and `more` copies of the others."""

    again: list[str]
    more: dict[str, int]

    @property
    def parts(self) -> set[str]:
        return {*self.again, *self.more}


def show_kit(kit: BuiltKit, verbose: bool, is_batch: bool) -> None:
    """Print what a kit takes. In a batch, its purchases wait for the totals, and no other size is offered."""
    manifest, settings = kit.manifest, kit.request.settings
    say(f"{kit.request.name}  {settings.title}".rstrip(), "bold")
    for line in engraved_texts(kit.request.plan):
        say(line)
    if verbose:
        _show_parts(manifest)
    process, printer = manifest.process, manifest.printer
    say(
        Message(
            "summary.print",
            grams=manifest.grams,
            material=process.material_name,
            nozzle=process.nozzle,
            layer=process.layer_height,
            printer=printer.name,
            bed=printer.bed_description,
        )
    )
    for number, plate in enumerate(manifest.plates, start=1):
        say(plate_line(number, plate, manifest))
        for advice in plate_advice(plate, manifest):
            say(advice)
    totals = () if is_batch and len(manifest.plates) == 1 else kit_totals(manifest)
    for line in (
        *advice_on_all_plates(manifest),
        *totals,
        *kit.offers,
        *(() if is_batch else settings.offers()),
    ):
        say(line)
    if spares := [spare.part for spare in manifest.spares]:
        say(Message("summary.spares", parts=spares))
    for thing in () if is_batch else shopping_list(manifest, kit.request.plan.dice):
        say(Message("summary.buy", thing=thing))
    show_windows(manifest)


def show_totals(kits: Sequence[tuple[Manifest, Dice | None]]) -> None:
    """Print what a batch of kits takes in all."""
    manifests = [manifest for manifest, _ in kits]
    say("")
    plates = sum(len(each.plates) for each in manifests)
    say(
        Message("summary.batch" if len(kits) > 1 else "summary.batch_of_one", kits=len(kits), plates=plates),
        "bold",
    )
    for line in batch_totals(manifests):
        say(line)
    for thing in shopping_lines(sum((purchases(*kit) for kit in kits), Purchases())):
        say(Message("summary.buy", thing=thing))


def show_written(kit: BuiltKit, written: Written) -> None:
    for line in _rebuild_changes(kit.manifest, written):
        say(line)
    say(_what_to_open_next(kit.manifest, written), "bold")


def _what_to_open_next(manifest: Manifest, written: Written) -> Message:
    changed = _find_reprint(manifest, written)
    if changed and 0 < len(changed.parts) < len(manifest.printed_parts):
        return _files_to_reprint(changed, manifest, written)
    most_helpful_first = (GUIDE_FILE, plate_file(PLATE_FAMILIES[0], 1))
    name = next((name for name in most_helpful_first if name in written.digests), "stl")
    return Message("summary.next", paths=[written.folder / name])


def _files_to_reprint(changed: _Reprint, manifest: Manifest, written: Written) -> Message:
    """Name the files to reprint: plates if they hold nothing else or carry colours, or else STL files."""
    parts = [part for part in manifest.parts if part.name in changed.parts]
    plates = {
        file: plate
        for number, plate in enumerate(manifest.plates, start=1)
        if (file := plate_file(PLATE_FAMILIES[0], number)) in written.digests
        and any(spot.part in changed.parts for spot in plate.spots)
    }
    paths = [written.folder / file for file in plates]
    counts = {part.name: changed.more.get(part.name, part.quantity) for part in parts}
    if Counter(spot.part for plate in plates.values() for spot in plate.spots) == counts:
        return Message("summary.next", paths=paths)
    needs_its_plate = any(part.inlay for part in parts)
    if plates and (needs_its_plate or any(plate.filament_changes for plate in plates.values())):
        return Message("summary.next_in_part", paths=paths, parts=[counted(*each) for each in counts.items()])
    files = [file for part in parts for file in part.mesh_files]
    if len(files) > _MOST_FILES_NAMED:
        return Message("summary.next_in_folder", folder=written.folder, files=files)
    return Message("summary.next", paths=[written.folder / file for file in files])


def _show_parts(manifest: Manifest) -> None:
    rows = table(Message("summary.part_columns"), figures=(1, 3))
    for part in manifest.parts:
        size = show_size(part.size, decimals=1)
        rows.add_row(part.name, str(part.quantity), size, f"{part.total_grams:.1f}")
    show(rows)


def show_windows(manifest: Manifest) -> None:
    for window in joint_windows(manifest):
        say(window.description)


def _find_reprint(manifest: Manifest, written: Written) -> _Reprint | None:
    """Compare a kit with the one that it replaced. Return None if there was none of the same game."""
    earlier = written.earlier and written.earlier.manifest
    if not earlier or earlier.game != manifest.game:
        return None
    had = {part.name: part.quantity for part in earlier.printed_parts}
    again, more = [], {}
    for part in manifest.printed_parts:
        files = part.mesh_files
        if part.name in had and any(earlier.files.get(name) != written.digests[name] for name in files):
            again.append(part.name)
        elif (added := part.quantity - had.get(part.name, 0)) > 0:
            more[part.name] = added
    return _Reprint(again, more)


def _rebuild_changes(manifest: Manifest, written: Written) -> Iterator[Message]:
    """Yield what has changed since the kit that this build replaced."""
    earlier = written.earlier
    if earlier is None:
        return
    if written.saved_manifest:
        yield Message("changes.unsealed", name=written.saved_manifest)
    settings = _changed_settings(manifest, earlier.inventory, written)
    if settings:
        yield Message("changes.settings", changes=list(settings.values()))
    if written.removed:
        yield Message("changes.removed", names=_removed_paths(written))
    if earlier.manifest and (parts := _find_reprint(manifest, written)):
        automatic = {j.clearance_setting for j in manifest.joints if j.automatic}
        is_the_same_kit = settings.keys() <= automatic and not written.other_design
        yield from _parts_to_print(manifest, earlier.manifest, parts, is_the_same_kit)
        seam_settings = {joint.clearance_setting for joint in manifest.joints if joint.joining_step}
        if settings and settings.keys() == seam_settings and manifest.printer == earlier.manifest.printer:
            yield Message("changes.pieces_still_fit")


def _changed_settings(manifest: Manifest, earlier: Inventory, written: Written) -> dict[str, Message]:
    changed = {}
    # A new bed is not worth a mention if the printer has changed too.
    has_the_same_printer = earlier.settings.get("printer") == manifest.settings["printer"]
    for name, value in manifest.settings.items():
        before = earlier.settings.get(name, value)
        if name in _FILE_SETTINGS and value and before == value:
            if earlier.files.get(value) != written.digests[value]:
                changed[name] = Message("changes.file", name=name, file=value)
        elif before != value and (name != "bed" or has_the_same_printer):
            old, new = _value_text(before), _value_text(value)
            changed[name] = Message("changes.setting", name=name, before=old, after=new)
    return changed


def _value_text(value: object) -> str:
    return printable(show_colours(value) or NONE) if isinstance(value, dict) else quote(value)


def _removed_paths(written: Written) -> list[str]:
    """List the removed files. A folder that is gone altogether is named instead of its files."""
    still_there = {name.partition("/")[0] for name in written.digests}
    tops = {name: name.partition("/")[0] for name in written.removed}
    return list(dict.fromkeys(name if top in still_there else top for name, top in tops.items()))


def _parts_to_print(
    manifest: Manifest, earlier: Manifest, parts: _Reprint, is_the_same_kit: bool
) -> Iterator[Message]:
    """Yield which parts to print again. Changed parts of the same kit are reported as improved."""
    had = {part.name for part in earlier.printed_parts}
    again, more = parts.again, [f"{count} × {name}" for name, count in parts.more.items()]
    if not again:
        is_replaced = more and not had <= {part.name for part in manifest.parts}
        if not is_replaced:
            yield Message("changes.no_part")
    elif is_the_same_kit:
        yield Message("changes.improved")
    elif len(again) == len(manifest.printed_parts):
        yield Message("changes.every_part")
    elif len(again) == 1:
        yield Message("changes.one_part", part=again[0])
    else:
        yield Message("changes.some_parts", parts=again)
    if more:
        yield Message("changes.added", parts=more)
