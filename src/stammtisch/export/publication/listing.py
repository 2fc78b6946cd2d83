"""The text for a model site's page. Every figure in it is read from the kit."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from stammtisch.base import frames
from stammtisch.base.messages import Message, is_listed
from stammtisch.base.phrases import Phrases
from stammtisch.export.advice import shopping_list, slicer_advice
from stammtisch.export.lids import lid_advice, lid_table, table_notes
from stammtisch.export.part_lists import PartRow, part_rows, said_size
from stammtisch.export.pictures import Stage
from stammtisch.export.plates import cautions_of, closing_lines, filaments_on, plate_advice
from stammtisch.export.publication.file_names import plate_stem
from stammtisch.export.publication.licences import Licence
from stammtisch.export.publication.markdown import bullets, code, heading, plain, table
from stammtisch.kit.guide import Guide
from stammtisch.kit.manifest import Manifest
from stammtisch.kit.plan import Dice
from stammtisch.settings.common import GameSettings


@dataclass(frozen=True)
class Listing:
    """The stages have their parts under the published names."""

    stage: Stage
    settings: GameSettings
    dice: Dice | None
    guide: Guide
    thread_test: Stage | None
    licence: Licence | None
    with_font: bool

    def text(self) -> str:
        sections = (self._what_it_is, self._parts, self._slicing, self._lids, self._shopping, self._measured)
        blocks = [block for section in (*sections, self._rights) for block in section()]
        return "\n\n".join(blocks) + "\n"

    @property
    def _manifest(self) -> Manifest:
        return self.stage.manifest

    @property
    def _say(self) -> Phrases:
        return Phrases("publication", self.settings.language)

    @property
    def _as_the_guide(self) -> Phrases:
        return Phrases("guide", self.settings.language)

    def _words(self, message: Message) -> str:
        return message.words(self.settings.language)

    def _what_it_is(self) -> Iterator[str]:
        say, manifest = self._say, self._manifest
        yield heading(": ".join(filter(None, (self.guide.title, self.settings.title))), level=1)
        if self.guide.summary:
            yield plain(self.guide.summary)
        size = said_size(_assembled_size(self.stage), say)
        material = manifest.process.material.upper()
        facts = say("facts", size=size, grams=round(manifest.grams), material=material)
        yield plain(f"{facts} {say('see_the_guide')}" if self.guide.steps else facts)
        yield f"**{plain(say('not_printed'))}** {plain(say('rendered'))}"

    def _parts(self) -> Iterator[str]:
        phrases = self._as_the_guide
        part, *figures = phrases.each("print.columns")
        rows = [[part, self._say("file"), *figures]]
        for row in part_rows(self._manifest, self.guide, phrases):
            rows.append([plain(row.title), self._files(row), row.quantity, row.size, row.grams])
        yield heading(phrases("print.heading"))
        yield table(rows)
        if any(part.inlay for part in self._manifest.parts):
            yield plain(phrases("shared.inlays"))

    def _files(self, row: PartRow) -> str:
        first, last = code(row.parts[0].stl), code(row.parts[-1].stl)
        return first if first == last else self._as_the_guide("print.series", first=first, last=last)

    def _slicing(self) -> Iterator[str]:
        manifest, phrases = self._manifest, self._as_the_guide
        yield heading(phrases("slicer.heading"))
        yield from map(plain, slicer_advice(manifest, phrases))
        yield heading(phrases("plates.heading"))
        yield plain(phrases("shared.plates", bed=manifest.printer.said_bed))
        lines = []
        for number, plate in enumerate(manifest.plates, start=1):
            filaments = Message("plates.filaments", filaments=filaments_on(plate, manifest))
            said = map(self._words, (filaments, *plate_advice(plate, manifest), *cautions_of(plate)))
            lines.append(f"{code(plate_stem(number, plate, manifest))}: {plain(' '.join(said))}")
        yield bullets(lines)
        # The slicer's settings have spoken of the dice already.
        closing = (line for line in closing_lines(manifest, is_shared=True) if line.id != "plates.solid_dice")
        notes = list(map(self._words, closing))
        if (most := max(len(plate.filaments) for plate in manifest.plates)) > 1:
            notes.append(self._say("several_filaments", count=most))
        if notes:
            yield plain(" ".join(notes))

    def _lids(self) -> Iterator[str]:
        manifest, phrases = self._manifest, self._as_the_guide
        if not manifest.spares:
            return
        yield heading(phrases("lids.heading"))
        yield from map(plain, lid_advice(manifest, phrases))
        headings, *lids = lid_table(manifest, phrases)
        yield table([headings, *([number, code(file), *cells] for number, file, *cells in lids)])
        yield plain(f"{table_notes(manifest, phrases)} {phrases('lids.telling')}")
        if self.thread_test:
            yield heading(phrases("lids.test_heading"), level=3)
            yield plain(phrases("lids.test", grams=self.thread_test.manifest.grams))

    def _shopping(self) -> Iterator[str]:
        things = [plain(self._words(line)) for line in shopping_list(self._manifest, self.dice)]
        yield heading(self._as_the_guide("buy.heading"))
        yield bullets(things) if things else plain(self._say("nothing_to_buy"))

    def _measured(self) -> Iterator[str]:
        """Of the kit as it is plated. The table of lids speaks for the spares."""
        say, manifest = self._say, self._manifest
        spares = {spare.part for spare in manifest.spares}
        findings = [each for each in manifest.checks if each.subject not in spares]
        lines = []
        for check in dict.fromkeys((each.name, each.aspect) for each in findings):
            key = "measured." + ".".join(check)
            if is_listed(f"publication.{key}"):
                figures = [each.measured for each in findings if (each.name, each.aspect) == check]
                lines.append(
                    say(key, least=min(figures), most=max(figures), layer=manifest.process.layer_height)
                )
        doubts = [each for each in findings if each.status != "pass"]
        for name, aspect in dict.fromkeys((each.name, each.aspect) for each in doubts):
            lines.append(say("warning", means=Message(f"checks.{name}.{aspect}.means")))
        yield heading(say("measured_heading"))
        yield plain(say("geometric", passed=len(findings) - len(doubts), count=len(findings)))
        yield bullets(map(plain, lines))

    def _rights(self) -> Iterator[str]:
        say = self._say
        yield heading(say("remix_heading"))
        lacks_its_font = self.settings.font and not self.with_font
        yield plain(" ".join([say("remix"), *([say("font_left_out")] if lacks_its_font else [])]))
        if self.licence:
            yield heading(say("licence.heading"))
            yield self.licence.statement(self.settings.language, self.with_font)


def _assembled_size(stage: Stage) -> list[float]:
    """Of what the joints hold together, without the cups, dice or cover that lie beside it."""
    manifest, bodies = stage.manifest, stage.posed()
    wanted = manifest.jointed or {manifest.assembly[0].id}
    points = [frames.apply(body.matrix, body.mesh.vertices) for name in wanted for body in bodies[name]]
    size: list[float] = np.ceil(np.ptp(np.concatenate(points), axis=0).round(1)).tolist()
    return size
