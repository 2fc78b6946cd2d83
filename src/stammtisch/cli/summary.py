"""A kit and its checks as tables."""

from collections.abc import Container, Sequence
from typing import TYPE_CHECKING

from rich import box
from rich.table import Column, Table
from rich.text import Text

from stammtisch.base.messages import Message
from stammtisch.base.names import printable
from stammtisch.base.sizes import show_size
from stammtisch.cli.terminal import console, say

if TYPE_CHECKING:
    from stammtisch.kit.findings import Finding
    from stammtisch.kit.folder.writing import Written
    from stammtisch.pipeline.making import BuiltKit


def table(headers: Message, figures: Container[int] = ()) -> Table:
    """`figures` are the columns that are aligned to the right."""
    columns = (
        Column(header, justify="right" if index in figures else "left", overflow="fold")
        for index, header in enumerate(headers.sentences("en"))
    )
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1))


def show(rows: Table) -> None:
    console().print(rows)
    console().print()


def show_kit(built: "BuiltKit") -> None:
    from stammtisch.export.advice import filament_advice, shopping_list

    manifest, settings = built.manifest, built.request.settings
    say("")
    say(f"{built.request.name}  {settings.label}".rstrip(), "bold")
    parts = table(Message("summary.part_columns"), figures=(1, 3))
    for part in manifest.parts:
        parts.add_row(part.name, str(part.quantity), show_size(part.size, decimals=1), f"{part.grams:.1f}")
    show(parts)
    bed = show_size(settings.machine.bed)
    say(f"About {manifest.grams:.0f} g of PLA, for {settings.printer} with a bed of {bed} mm.")
    for number, plate in enumerate(manifest.plates, start=1):
        say(f"Plate {number}: {plate.listing()}. {filament_advice(plate, settings, 'en')}".rstrip())
    for line in shopping_list(manifest, settings, "en"):
        say(f"To buy: {line}")
    say("")


def show_findings(findings: Sequence["Finding"]) -> None:
    from stammtisch.export.findings import grouped

    colours = {"pass": "green", "warn": "bold yellow", "fail": "bold red"}
    rows = table(Message("summary.check_columns"), figures=(2, 3))
    for row in grouped(findings):
        cells = map(printable, (row.check, row.subject, row.measured, row.limit))
        rows.add_row(*cells, Text(row.status, colours[row.status]))
    show(rows)


def show_written(built: "BuiltKit", written: "Written") -> None:
    from stammtisch.cli.changes import changes

    say(f"Written to {written.folder}", "bold")
    for line in changes(built.manifest, written):
        say(line)
