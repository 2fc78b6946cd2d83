"""The text for a model site's page. Every figure in it is read from the kit."""

import html
import math
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from markdown_it import MarkdownIt

from stammtisch.base import frames
from stammtisch.base.messages import Message, Phrasebook, is_in_catalogue
from stammtisch.drawing.stage import Stage
from stammtisch.formats.export import Export
from stammtisch.formats.listing.file_names import plate_stem
from stammtisch.formats.listing.licences import Licence
from stammtisch.formats.part_lists import PartRow, format_size, part_rows, shopping_list, slicer_advice
from stammtisch.joints.fit_window import joint_windows
from stammtisch.joints.screw.lid_advice import lid_advice, lid_table, table_notes
from stammtisch.kit.findings import Finding
from stammtisch.kit.manifest import Manifest
from stammtisch.plates.descriptions import kit_totals, plate_notes
from stammtisch.printing.rules import BED_MARGIN

# Printables allows this many characters in a summary.
_LONGEST_SUMMARY = 120
_MARKUP = re.compile(r"[\\`*_\[\]|#~$@]|:(?=\S)|(?<=www)\.")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


@dataclass(frozen=True)
class Listing:
    """The description of a kit for a model site. The export's parts have their published file names."""

    export: Export
    licence: Licence | None
    with_font: bool

    def markdown(self) -> str:
        blocks = [*self._introduction(), *self._parts_section(), *self._lids_section()]
        blocks += [*self._slicing_section(), *self._shopping_section()]
        blocks += [*self._checks_section(), *self._rights_section()]
        return "\n\n".join(blocks) + "\n"

    def web_page(self) -> str:
        """Return the listing as an HTML page, whose formatting survives a paste into a rich-text editor."""
        # It sets no fonts or colours, which would be pasted along with the text.
        body = MarkdownIt("commonmark", {"html": False}).enable("table").render(self.markdown())
        body = body.replace("<table>", '<table border="1" cellpadding="4">')
        head = f'<meta charset="utf-8">\n<title>{html.escape(self._title)}</title>'
        page = f"<head>\n{head}\n</head>\n<body>\n{body}</body>"
        return f'<!DOCTYPE html>\n<html lang="{self.export.settings.language}">\n{page}\n</html>\n'

    def short_summary(self) -> str:
        """Return one line for a site's summary field."""
        line = self.export.guide.short_summary or self.export.guide.summary or self.export.guide.title
        return textwrap.shorten(line, _LONGEST_SUMMARY, placeholder=" …")

    @property
    def _title(self) -> str:
        return ": ".join(filter(None, (self.export.guide.title, self.export.settings.title)))

    @property
    def _manifest(self) -> Manifest:
        return self.export.manifest

    @property
    def _say(self) -> Phrasebook:
        return Phrasebook("publication", self.export.settings.language)

    @property
    def _guide_phrases(self) -> Phrasebook:
        return Phrasebook("guide", self.export.settings.language)

    def _translate(self, message: Message) -> str:
        return message.translate(self.export.settings.language)

    def _introduction(self) -> Iterator[str]:
        say, manifest = self._say, self._manifest
        yield heading(self._title, level=1)
        if self.export.guide.summary:
            yield _escape(self.export.guide.summary)
        size = format_size(_assembled_size(self.export.stage), say)
        material = manifest.process.material_name
        facts = say("facts", size=size, grams=round(manifest.grams), material=material)
        yield _escape(f"{facts} {say('see_the_guide')}" if self.export.guide.steps else facts)
        yield f"**{_escape(say('not_printed'))}** {_escape(say('rendered'))}"

    def _parts_section(self) -> Iterator[str]:
        phrases = self._guide_phrases
        part, *figures = phrases.each("print.columns")
        rows = [[part, self._say("file"), *figures]]
        for row in part_rows(self._manifest, self.export.guide, phrases):
            rows.append([_escape(row.title), self._files_cell(row), row.quantity, row.size, row.grams])
        yield heading(phrases("print.heading"))
        yield table(rows)
        if any(part.inlay for part in self._manifest.parts):
            yield _escape(phrases("shared.inlays"))

    def _files_cell(self, row: PartRow) -> str:
        first, last = row.parts[0], row.parts[-1]
        if first is last:
            return ", ".join(map(code, first.mesh_files))
        return self._guide_phrases("print.series", first=code(first.stl), last=code(last.stl))

    def _slicing_section(self) -> Iterator[str]:
        manifest, phrases = self._manifest, self._guide_phrases
        yield heading(phrases("slicer.heading"))
        yield from map(_escape, slicer_advice(manifest, phrases))
        yield heading(phrases("plates.heading"))
        on_the_plates = phrases("shared.plates", bed=manifest.printer.bed_description)
        least_bed = self._say("least_bed", size=format_size(_least_bed(manifest), phrases))
        yield _escape(f"{on_the_plates} {least_bed}")
        lines = []
        for number, plate in enumerate(manifest.plates, start=1):
            sentences = map(self._translate, plate_notes(plate, manifest))
            lines.append(f"{code(plate_stem(number, plate, manifest))}: {_escape(' '.join(sentences))}")
        yield bullets(lines)
        notes = list(map(self._translate, kit_totals(manifest)))
        if manifest.spares:
            notes.append(self._say("spare_plates"))
        if (most := max(len(plate.filaments) for plate in manifest.plates)) > 1:
            notes.append(self._say("several_filaments", count=most))
        if notes:
            yield _escape(" ".join(notes))

    def _lids_section(self) -> Iterator[str]:
        manifest, phrases = self._manifest, self._guide_phrases
        if not manifest.spares:
            return
        yield heading(phrases("lids.heading"))
        yield from map(_escape, lid_advice(manifest, phrases))
        headings, *lids = lid_table(manifest, phrases)
        yield table([headings, *([number, code(file), *cells] for number, file, *cells in lids)])
        yield _escape(f"{table_notes(manifest, phrases)} {phrases('lids.telling')}")
        if self.export.thread_test:
            yield heading(phrases("lids.test_heading"), level=3)
            yield _escape(phrases("lids.test", grams=self.export.thread_test.manifest.grams))

    def _shopping_section(self) -> Iterator[str]:
        things = [
            _escape(self._translate(line)) for line in shopping_list(self._manifest, self.export.plan.dice)
        ]
        yield heading(self._guide_phrases("buy.heading"))
        yield bullets(things) if things else _escape(self._say("nothing_to_buy"))

    def _checks_section(self) -> Iterator[str]:
        checks = self._manifest.checks
        not_passed = [each for each in checks if each.status != "pass"]
        warnings = []
        for (name, aspect), findings in _by_check(not_passed).items():
            key = f"checks.{name}.{aspect}.means"
            means = Message(key) if is_in_catalogue(key) else findings[0].message
            warnings.append(self._say("warning", parts=[each.subject for each in findings], means=means))
        yield heading(self._say("measured_heading"))
        yield _escape(self._say("geometric", passed=len(checks) - len(not_passed), count=len(checks)))
        yield bullets(map(_escape, [*self._measurements(), *warnings]))

    def _measurements(self) -> Iterator[str]:
        """Yield a sentence on each measurement of the kit. Spares are left to the table of lids."""
        manifest = self._manifest
        spares = {spare.part for spare in manifest.spares}
        has_a_thread = any(zone.is_thread for part in manifest.parts for zone in part.zones)
        exempt = Message("publication.lettering_and_threads" if has_a_thread else "publication.lettering")
        without_spares = [each for each in manifest.checks if each.subject not in spares]
        for check, findings in _by_check(without_spares).items():
            key, figures = "measured." + ".".join(check), [each.measured for each in findings]
            if is_in_catalogue(f"publication.{key}"):
                layer = manifest.process.layer_height
                yield self._say(key, least=min(figures), most=max(figures), layer=layer, exempt=exempt)
        yield from (self._translate(each.description) for each in joint_windows(manifest))

    def _rights_section(self) -> Iterator[str]:
        say = self._say
        yield heading(say("remix_heading"))
        lacks_its_font = self.export.settings.font and not self.with_font
        yield _escape(" ".join([say("remix"), *([say("font_left_out")] if lacks_its_font else [])]))
        if self.licence:
            yield heading(say("licence.heading"))
            yield self.licence.statement(self.export.settings.language, self.with_font)


def _by_check(findings: Iterable[Finding]) -> dict[tuple[str, str], list[Finding]]:
    grouped = defaultdict(list)
    for finding in findings:
        grouped[finding.name, finding.aspect].append(finding)
    return grouped


def _least_bed(manifest: Manifest) -> list[float]:
    """Return the smallest bed that takes each part with its long side across, without room for a skirt."""
    sizes = [(max(x, y), min(x, y), z) for x, y, z in (part.size for part in manifest.parts)]
    width, depth, height = map(max, zip(*sizes, strict=True))
    return [math.ceil(side) for side in (width + 2 * BED_MARGIN, depth + 2 * BED_MARGIN, height)]


def _assembled_size(stage: Stage) -> list[float]:
    """Return the size of what joints or sockets hold together, without what only lies beside it."""
    manifest, bodies = stage.manifest, stage.posed()
    carried = {name for contents in manifest.contents if contents.tilt for name in contents.items}
    wanted = manifest.jointed_ids | carried or {manifest.assembly[0].id}
    points = [frames.apply(body.matrix, body.mesh.vertices) for name in wanted for body in bodies[name]]
    size: list[float] = np.ptp(np.concatenate(points), axis=0).tolist()
    return size


def _escape(words: str) -> str:
    """Escape text for Markdown, and collapse its white space."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))
    return "".join(_ENTITIES.get(char, char) for char in escaped)


def code(file: str) -> str:
    return f"`{file}`"


def heading(words: str, level: int = 2) -> str:
    return f"{'#' * level} {_escape(words)}"


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def table(rows: Sequence[Sequence[str]]) -> str:
    headings, *others = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *others))
