"""What is said of a kit: what to print, what to buy, how its checks went, and what to open next."""

from stammtisch.base.messages import Message
from stammtisch.base.sizes import show_size
from stammtisch.cli.changes import changes
from stammtisch.cli.tables import show, table
from stammtisch.cli.terminal import say
from stammtisch.export.advice import shopping_list
from stammtisch.export.plates import closing_lines, plate_advice, plate_line
from stammtisch.kit.folder.files import GUIDE_FILE, PLATE_FAMILIES, plate_file
from stammtisch.kit.folder.writing import Written
from stammtisch.kit.manifest import Manifest
from stammtisch.pipeline.making import BuiltKit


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
            bed=printer.said_bed,
        )
    )
    for number, plate in enumerate(manifest.plates, start=1):
        say(plate_line(number, plate, manifest))
        for advice in plate_advice(plate, manifest):
            say(advice)
    for line in closing_lines(manifest):
        say(line)
    if spares := [spare.part for spare in manifest.spares]:
        say(Message("summary.spares", parts=spares))
    for thing in shopping_list(manifest, kit.request.plan.dice):
        say(Message("summary.buy", thing=thing))


def show_written(kit: BuiltKit, written: Written) -> None:
    for line in changes(kit.manifest, written):
        say(line)
    most_helpful_first = (GUIDE_FILE, plate_file(PLATE_FAMILIES[0], 1))
    name = next((name for name in most_helpful_first if name in written.digests), "stl")
    say(Message("summary.next", path=written.folder / name), "bold")


def _show_parts(manifest: Manifest) -> None:
    rows = table(Message("summary.part_columns"), figures=(1, 3))
    for part in manifest.parts:
        rows.add_row(
            part.name, str(part.quantity), show_size(part.size, decimals=1), f"{part.total_grams:.1f}"
        )
    show(rows)
