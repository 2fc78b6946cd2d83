"""Draw a section through a kit's joint as it prints, as SVG, with a verdict on its play."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from manifold3d import CrossSection

from stammtisch.base.frames import Array
from stammtisch.base.message_arguments import Miss
from stammtisch.base.sizes import Point
from stammtisch.drawing.section import BeadSection, bead_section, cut_part, shown_joint
from stammtisch.drawing.stage import OTHER_BOUGHT
from stammtisch.joints.fit_window import JointWindow, Verdict, described_window, measured_fit, verdict_on
from stammtisch.kit.colours import AMBER, GREEN, INK
from stammtisch.kit.joint import FitEstimate, Joint
from stammtisch.kit.manifest import Manifest
from stammtisch.measuring.meshes import Mesh
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MIN_PRINTED_PLAY

_LINE_SHARE = 0.003


@dataclass(frozen=True)
class Section:
    """A joint's section and its figures. `svg` holds no user text.

    A measured one has the `gap` between the ideal shapes. An estimated one has its own fit `window` instead.
    """

    joint: Joint
    process: Process
    svg: str
    play: float
    verdict: Verdict
    gap: float | None = None
    window: JointWindow | None = None


def section_of(manifest: Manifest, meshes: Mapping[str, Mesh]) -> Section | None:
    """Return the section through the kit's joint, or None if it has no measured joint to show."""
    if not (shown := shown_joint(manifest)):
        return None
    joint, view = shown
    fit = measured_fit(manifest, joint)
    if not (fit.play and fit.gap):
        return None
    axle = f'<circle r="{view.axle / 2}" fill="{OTHER_BOUGHT}"/>' if view.axle else ""
    svg = section_svg(bead_section(manifest, meshes, view), axle)
    # The other flaps of a board are like the one that is shown, and the other samples of a row are not.
    alike = [joint] if joint.sample else [each for each in manifest.joints if each.name == joint.name]
    play = fit.play.measured if fit.play.status == "pass" else Miss.of(fit.play.measured, fit.play.limit)
    return Section(joint, manifest.process, svg, play, verdict_on(manifest, alike), gap=fit.gap.measured)


def estimated_section(
    manifest: Manifest, measured: Section, clearance: float, process: Process
) -> Section | None:
    """Return the section that a kit's joint would have with other values, if it can tell without a build."""
    joint = measured.joint.changed(clearance=clearance)
    if not ((fit := joint.estimate(clearance, process)) and (view := joint.section_view(manifest))):
        return None
    bed = float(view.to_window[joint.fixed][1, 3])
    svg = section_svg(
        interleaved_section(zip((GREEN, AMBER), fit.outlines, strict=True), view.window, bed, process)
    )
    play, verdict = _judged(fit, is_doubtful=measured.verdict == "doubtful" and process == measured.process)
    return Section(
        joint, process, svg, play, verdict, window=described_window(joint, fit.window, verdict, manifest)
    )


def _judged(fit: FitEstimate, is_doubtful: bool) -> tuple[float, Verdict]:
    """Return the printed play and the verdict. A doubtful kit has a warning at any clearance."""
    if (play := fit.window.tight) < MIN_PRINTED_PLAY:
        return Miss.of(play, MIN_PRINTED_PLAY), "binds"
    return play, "loose" if fit.may_skip else "doubtful" if is_doubtful else "good"


def interleaved_section(
    outlines: Iterable[tuple[str, Array]], window: Point, bed: float, process: Process
) -> BeadSection:
    """Fill coloured outlines with beads. Their layers lie between each other's, where they bind most."""
    parts = (
        cut_part(CrossSection([outline]), window, bed + index * process.layer_height / 2, process, colour)
        for index, (colour, outline) in enumerate(outlines)
    )
    return BeadSection(*window, tuple(parts))


def section_svg(section: BeadSection, overlay: str = "") -> str:
    """Draw a section's beads and outlines, and over them some further SVG."""
    drawing = ""
    line = section.width * _LINE_SHARE / 2
    for part in reversed(section.parts):
        drawing += f'<g fill="{part.colour}" stroke="white" stroke-width="{line:.3f}">'
        for left, bottom, width, height in part.beads:
            drawing += (
                f'<rect x="{left:.3f}" y="{-bottom - height:.3f}" width="{width:.3f}" height="{height:.3f}" '
                f'rx="{height / 2:.3f}"/>'
            )
        drawing += "</g>"
    drawing += "".join(_outline_path(part.ideal, section.width) for part in section.parts)
    return _svg_document(drawing + overlay, section.width, section.height)


def _outline_path(polygons: Iterable[Array], window_width: float) -> str:
    outline = "".join("M" + "L".join(f"{x:.3f} {-y:.3f}" for x, y in polygon) + "Z" for polygon in polygons)
    return f'<path d="{outline}" fill="none" stroke="{INK}" stroke-width="{window_width * _LINE_SHARE:.3f}"/>'


def _svg_document(drawing: str, width: float, height: float) -> str:
    """Wrap a drawing in an <svg> of this many millimetres round its origin, and add a scale bar."""
    left, low, size = -0.45 * width, 0.43 * height, 0.06 * height
    scale_bar = (
        f'<rect x="{left - size / 2:.3f}" y="{low - 1.7 * size:.3f}" width="{max(1, 2.8 * size) + size:.3f}" '
        f'height="{2.3 * size:.3f}" rx="{size / 3:.3f}" fill="{INK}" opacity="0.6"/>'
        f'<path d="M{left:.3f} {low:.3f}h1" stroke="white" stroke-width="{size / 5:.3f}"/>'
        f'<text transform="translate({left:.3f} {low - size / 2:.3f}) scale({size / 16:.4f})" '
        'font-size="16" fill="white">1 mm</text>'
    )
    box = f"{-width / 2:.3f} {-height / 2:.3f} {width:.3f} {height:.3f}"
    return f'<svg viewBox="{box}" aria-hidden="true">{drawing}{scale_bar}</svg>'
