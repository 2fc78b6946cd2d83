"""A cut through a kit's first joint, from the meshes that ship, as SVG."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.messages import Message, Words
from stammtisch.checks.measuring.scene import Scene
from stammtisch.export.beads import BeadSection, bead_section, shown_joint
from stammtisch.kit.colours import INK
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import HingeJoint, ScrewJoint
from stammtisch.studio.words import SAY

_HINGE_WINDOW = (27.0, 18.0)
_LINE_SHARE = 0.003


class Figure(NamedTuple):
    id: str
    value: Words
    caption: Message


@dataclass(frozen=True)
class Section:
    title: Message
    svg: str
    figures: tuple[Figure, ...]


def section_of(scene: Scene) -> Section | None:
    joint = shown_joint(scene.manifest)
    if isinstance(joint, ScrewJoint):
        return _through_the_thread(scene, joint)
    return _through_the_hinge(scene, joint) if joint else None


def _through_the_thread(scene: Scene, screw: ScrewJoint) -> Section:
    manifest, name = scene.manifest, screw.moving
    play = Message("studio.thread_play", layer=manifest.process.layer_height)
    gap = Message("studio.thread_gap", fixed=screw.fixed, moving=name, clearance=screw.clearance)
    figures = (
        Figure("play", _measured(manifest.finding(name, "printed play", "thread")), play),
        Figure("gap", _measured(manifest.finding(name, "thread gap", "flanks")), gap),
    )
    return Section(
        Message("studio.thread_section"), _beads(bead_section(manifest, scene.meshes, screw)), figures
    )


def _through_the_hinge(scene: Scene, hinge: HingeJoint) -> Section:
    manifest, name, (width, height) = scene.manifest, hinge.moving, _HINGE_WINDOW
    upright = frames.move(z=height / 5) @ frames.level_frame(hinge.origin, hinge.axis)
    colours = {half: scene.part(half).colour for half in (hinge.fixed, name)}
    colours |= {item.id: INK for item in manifest.bought if item.shape == "cylinder"}
    surroundings = CrossSection.square((2 * width, 2 * height), True)
    drawing = ""
    for body, colour in colours.items():
        cut = scene.solid(body, hinge.pose, upright).slice(0) ^ surroundings
        drawing += _outlined(map(np.asarray, cut.to_polygons()), colour, width)
    play = Message("studio.hinge_play", layer=manifest.process.layer_height)
    gap = Message("studio.hinge_gap", moving=name, clearance=hinge.clearance)
    figures = (
        Figure("play", _measured(manifest.finding(name, "printed play", "axle hole")), play),
        Figure("gap", _measured(manifest.finding(name, "hinge", "axle play")), gap),
    )
    return Section(Message("studio.hinge_section"), _framed(drawing, width, height), figures)


def _measured(finding: Finding | None) -> Words:
    return f"{finding.measured:.3f} {finding.unit}" if finding else Message("studio.not_measured")


def _beads(section: BeadSection) -> str:
    drawing = ""
    for part in section.parts:
        drawing += (
            f'<g fill="{part.colour}" stroke="white" stroke-width="{section.width * _LINE_SHARE / 2:.3f}">'
        )
        for left, bottom, width, height in part.beads:
            drawing += (
                f'<rect x="{left:.3f}" y="{-bottom - height:.3f}" width="{width:.3f}" height="{height:.3f}" '
                f'rx="{height / 2:.3f}"/>'
            )
        drawing += "</g>"
    drawing += "".join(_outlined(part.ideal, "none", section.width) for part in section.parts)
    return _framed(drawing, section.width, section.height)


def _outlined(polygons: Iterable[Array], fill: str, window_width: float) -> str:
    outline = "".join("M" + "L".join(f"{x:.3f} {-y:.3f}" for x, y in polygon) + "Z" for polygon in polygons)
    return (
        f'<path d="{outline}" fill="{fill}" stroke="{INK}" stroke-width="{window_width * _LINE_SHARE:.3f}"/>'
    )


def _framed(drawing: str, width: float, height: float) -> str:
    """So many millimetres of it round its origin, with a scale."""
    left, low, size = -0.45 * width, 0.43 * height, 0.06 * height
    scale_bar = (
        f'<rect x="{left - size / 2:.3f}" y="{low - 1.7 * size:.3f}" width="{max(1, 2.8 * size) + size:.3f}" '
        f'height="{2.3 * size:.3f}" rx="{size / 3:.3f}" fill="{INK}" opacity="0.6"/>'
        f'<path d="M{left:.3f} {low:.3f}h1" stroke="white" stroke-width="{size / 5:.3f}"/>'
        f'<text transform="translate({left:.3f} {low - size / 2:.3f}) scale({size / 16:.4f})" '
        'font-size="16" fill="white">1 mm</text>'
    )
    box = f"{-width / 2:.3f} {-height / 2:.3f} {width:.3f} {height:.3f}"
    return f'<svg viewBox="{box}" role="img" aria-label="{SAY("section_picture")}">{drawing}{scale_bar}</svg>'
