"""What the page says of the kit: the section, the parts and plates, and the checks."""

from nicegui import ui

from stammtisch.base.sizes import show_size
from stammtisch.export.findings import grouped, tally
from stammtisch.export.plates import closing_lines, plate_advice, plate_line
from stammtisch.studio.jobs import Snapshot
from stammtisch.studio.words import SAY

_ICONS = {"pass": ("check_circle", "primary"), "warn": ("warning", "orange-9"), "fail": ("error", "negative")}


def show_section(snapshot: Snapshot) -> None:
    if section := snapshot.section:
        ui.label(str(section.title)).classes("heading")
        ui.html(section.svg, sanitize=False).classes("section w-full")  # It holds numbers and colours alone.
        for figure in section.figures:
            ui.label(str(figure.value)).classes("figure").props(f"data-testid={figure.id}")
            ui.label(str(figure.caption)).classes("quiet")
    statuses = {finding.status for finding in snapshot.manifest.checks}
    worst = next(status for status in ("fail", "warn", "pass") if status in statuses)
    with ui.row().classes("items-center no-wrap gap-2 pt-2"):
        ui.icon(_ICONS[worst][0], color=_ICONS[worst][1], size="sm")
        ui.label(str(tally(snapshot.manifest.checks)))
    for finding in snapshot.manifest.checks:
        if finding.message:
            ui.label(str(finding.said)).classes("problem" if finding.status == "fail" else "caution")


def show_parts(snapshot: Snapshot, parts_url: str) -> None:
    manifest = snapshot.manifest
    plates = len(manifest.plates)
    ui.label(SAY("plates" if plates > 1 else "one_plate", grams=manifest.grams, count=plates)).classes(
        "heading"
    )
    with ui.grid(columns="auto 1fr auto auto auto").classes("rows"):
        for part in manifest.parts:
            ui.label(f"{part.quantity} ×" if part.quantity else SAY("spare"))
            ui.label(part.name).classes("font-medium")
            ui.label(f"{show_size(part.size, decimals=1)} mm").classes("quiet")
            ui.label(f"{part.total_grams:.1f} g").classes("text-right")
            ui.link("STL", f"{parts_url}/{part.name}.stl").props(f'download aria-label="{part.name}.stl"')
    for number, plate in enumerate(manifest.plates, start=1):
        with ui.row().classes("items-baseline no-wrap gap-1").props("data-testid=plate"):
            for colour in plate.filaments.values() if manifest.is_plated_as_pictured else ():
                ui.element().classes("swatch").style(f"background: {colour}")
            lines = (plate_line(number, plate, manifest), *plate_advice(plate, manifest))
            ui.label(" ".join(map(str, lines))).classes("quiet")
    for line in closing_lines(manifest):
        ui.label(str(line)).classes("quiet")
    if snapshot.shopping:
        ui.label(SAY("buy")).classes("heading pt-2")
        for line in snapshot.shopping:
            ui.label(str(line))


def show_checks(snapshot: Snapshot) -> None:
    ui.label(SAY("checks")).classes("heading")
    with ui.grid(columns="auto 1fr auto").classes("rows"):
        # The joints are what people came for, so the mesh's own figures go last.
        for row in sorted(
            grouped(snapshot.manifest.checks), key=lambda each: each.name in ("mesh", "overlap")
        ):
            ui.icon(_ICONS[row.status][0], color=_ICONS[row.status][1])
            ui.label(row.check)
            with ui.column().classes("gap-0 items-end leading-tight"):
                ui.label(str(row.measured)).classes("font-medium")
                ui.label(str(row.limit)).classes("quiet")
    ui.label(SAY("not_printed")).classes("quiet")
