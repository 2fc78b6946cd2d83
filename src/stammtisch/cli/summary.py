"""What is said of a kit: what to print, what to buy, how its checks went, and what to open next."""

from collections import Counter
from collections.abc import Mapping, Set

from stammtisch.base.messages import Message
from stammtisch.base.sizes import show_size
from stammtisch.cli.changes import changes, reprint
from stammtisch.cli.terminal import say, show, table
from stammtisch.folder.writing import Written
from stammtisch.formats.part_lists import shopping_list
from stammtisch.joints.fit_window import joint_windows
from stammtisch.kit.files import GUIDE_FILE, PLATE_FAMILIES, plate_file
from stammtisch.kit.manifest import Manifest
from stammtisch.pipeline.making import BuiltKit
from stammtisch.plates.descriptions import colour_notes, counted, plate_advice, plate_line

_MOST_FILES_NAMED = 3


def show_kit(kit: BuiltKit, verbose: bool) -> None:
    manifest, settings = kit.manifest, kit.request.settings
    say(f"{kit.request.name}  {settings.title}".rstrip(), "bold")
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
    for line in colour_notes(manifest):
        say(line)
    if spares := [spare.part for spare in manifest.spares]:
        say(Message("summary.spares", parts=spares))
    for thing in shopping_list(manifest, kit.request.plan.dice):
        say(Message("summary.buy", thing=thing))
    show_windows(manifest)


def show_written(kit: BuiltKit, written: Written) -> None:
    for line in changes(kit.manifest, written):
        say(line)
    say(_next_step(kit.manifest, written), "bold")


def _next_step(manifest: Manifest, written: Written) -> Message:
    changed = reprint(manifest, written)
    if changed and 0 < len(changed.parts) < len(manifest.printed_parts):
        return _files_to_reprint(changed.parts, changed.more, manifest, written)
    most_helpful_first = (GUIDE_FILE, plate_file(PLATE_FAMILIES[0], 1))
    name = next((name for name in most_helpful_first if name in written.digests), "stl")
    return Message("summary.next", paths=[written.folder / name])


def _files_to_reprint(
    names: Set[str], added: Mapping[str, int], manifest: Manifest, written: Written
) -> Message:
    """Point to plates that hold nothing else, or that carry the colours that an STL cannot."""
    parts = [part for part in manifest.parts if part.name in names]
    plates = {
        file: plate
        for number, plate in enumerate(manifest.plates, start=1)
        if (file := plate_file(PLATE_FAMILIES[0], number)) in written.digests
        and any(spot.part in names for spot in plate.spots)
    }
    paths = [written.folder / file for file in plates]
    counts = {part.name: added.get(part.name, part.quantity) for part in parts}
    if Counter(spot.part for plate in plates.values() for spot in plate.spots) == counts:
        return Message("summary.next", paths=paths)
    needs_its_plate = any(part.inlay for part in parts)
    if plates and (needs_its_plate or any(plate.filament_changes for plate in plates.values())):
        return Message("summary.next_in_part", paths=paths, parts=[counted(*each) for each in counts.items()])
    files = [file for part in parts for file in (part.stl, part.inlay) if file]
    if len(files) > _MOST_FILES_NAMED:
        return Message("summary.next_in_folder", folder=written.folder, files=files)
    return Message("summary.next", paths=[written.folder / file for file in files])


def _show_parts(manifest: Manifest) -> None:
    rows = table(Message("summary.part_columns"), figures=(1, 3))
    for part in manifest.parts:
        rows.add_row(
            part.name, str(part.quantity), show_size(part.size, decimals=1), f"{part.total_grams:.1f}"
        )
    show(rows)


def show_windows(manifest: Manifest) -> None:
    for window in joint_windows(manifest):
        say(window.description)
