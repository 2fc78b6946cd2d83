"""The thread as it prints, and what the layers leave of its clearance."""

from reportlab.lib.colors import HexColor, white
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from stammtisch.base.mesh import without_inlays
from stammtisch.base.phrases import Phrases
from stammtisch.export.beads import BeadSection, bead_section, shown_screw
from stammtisch.export.guide import style
from stammtisch.export.guide.edition import Edition
from stammtisch.export.guide.style import CELL, STRONG, grid, text
from stammtisch.export.pictures import Stage
from stammtisch.kit.fits import measured_fit

_WIDTH = 54 * mm
_GUTTER = 6 * mm
_BEAD_LINE, _IDEAL_LINE = 0.25, 0.5


def why_layers_matter(stage: Stage, edition: Edition, phrases: Phrases, width: float) -> list[Flowable]:
    manifest = stage.manifest
    screw = shown_screw(manifest)
    play = screw and measured_fit(manifest, screw).play
    if not (screw and play):
        return []
    caption = phrases(
        "beads.caption", layer=manifest.process.layer_height, clearance=screw.clearance, play=play.measured
    )
    if not edition.is_shared:
        caption += " " + phrases("beads.rebuild")
    drawing = _DrawnBeads(bead_section(manifest, without_inlays(stage.meshes), screw))
    words = [text(phrases("beads.heading"), STRONG), text(caption, CELL)]
    return [grid([[drawing, words]], [_WIDTH + _GUTTER, width - _WIDTH - _GUTTER])]


class _DrawnBeads(Flowable):  # type: ignore[misc]
    def __init__(self, section: BeadSection) -> None:
        super().__init__()
        self._section, self._scale = section, _WIDTH / section.width
        self.width, self.height = _WIDTH, section.height * self._scale

    def draw(self) -> None:
        canvas, scale = self.canv, self._scale
        window = canvas.beginPath()
        window.rect(0, 0, self.width, self.height)
        canvas.clipPath(window, stroke=0)
        canvas.translate(self.width / 2, self.height / 2)
        canvas.scale(scale, scale)
        canvas.setStrokeColor(white)
        canvas.setLineWidth(_BEAD_LINE / scale)
        for part in self._section.parts:
            canvas.setFillColor(HexColor(part.colour))
            for bead in part.beads:
                canvas.roundRect(*bead, min(bead.width, bead.height) / 2, fill=1)
        canvas.setStrokeColor(style.TEXT)
        canvas.setLineWidth(_IDEAL_LINE / scale)
        for outline in (outline.tolist() for part in self._section.parts for outline in part.ideal):
            path = canvas.beginPath()
            path.moveTo(*outline[-1])
            for point in outline:
                path.lineTo(*point)
            canvas.drawPath(path)
