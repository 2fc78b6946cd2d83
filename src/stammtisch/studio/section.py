"""A cut through a kit's first joint, from the meshes that ship, as SVG."""

from dataclasses import dataclass

import numpy as np
from manifold3d import CrossSection

from stammtisch.base import frames
from stammtisch.base.frames import Array
from stammtisch.base.messages import Message, Words
from stammtisch.checks.measuring.scene import Scene
from stammtisch.kit.colours import INK
from stammtisch.kit.joints import HingeJoint, Motion, ScrewJoint
from stammtisch.studio.words import SAY

_THREAD_WINDOW_PITCHES = (3.6, 2.4)
_HINGE_WINDOW = (27.0, 18.0)
# Just beside the axis, where no seam of the mesh lies.
_OFF_AXIS = 0.003
_LINE_SHARE = 0.003


@dataclass(frozen=True)
class Section:
    """`about` has its title and its caption."""

    about: Message
    figure: Words
    svg: str


def section_of(scene: Scene) -> Section | None:
    screws = [joint for joint in scene.manifest.joints if isinstance(joint, ScrewJoint)]
    hinges = [joint for joint in scene.manifest.joints if isinstance(joint, HingeJoint)]
    if screws:
        screw = screws[len(screws) // 2]
        middle = frames.move(screw.diameter / 2 - screw.pitch / 4, _OFF_AXIS, screw.turns * screw.pitch / 2)
        window = np.multiply(_THREAD_WINDOW_PITCHES, screw.pitch)
        svg = _draw(scene, screw, screw.frame @ middle @ frames.turn(90, frames.X), window)
        about = Message(
            "studio.thread_section", fixed=screw.fixed, moving=screw.moving, clearance=screw.clearance
        )
        return Section(about, _figure(scene, screw, "flanks"), svg)
    if hinges:
        hinge = hinges[0]
        upright = frames.move(*hinge.origin) @ frames.move(z=_HINGE_WINDOW[1] / 5)
        upright[:3, :3] = np.column_stack([np.cross(frames.Z, hinge.axis), frames.Z, hinge.axis])
        svg = _draw(scene, hinge, upright, np.array(_HINGE_WINDOW))
        about = Message("studio.hinge_section", moving=hinge.moving, clearance=hinge.clearance)
        return Section(about, _figure(scene, hinge, "axle play"), svg)
    return None


def _figure(scene: Scene, joint: Motion, aspect: str) -> Words:
    found = (each for each in scene.manifest.checks if (each.subject, each.aspect) == (joint.moving, aspect))
    return next((f"{each.measured:.3f} {each.unit}" for each in found), Message("studio.not_measured"))


def _draw(scene: Scene, joint: Motion, plane: Array, window: Array) -> str:
    """The xy plane of the frame `plane`, with `window` millimetres of it round its origin."""
    width, height = window.tolist()
    colours = {name: scene.part(name).colour for name in (joint.fixed, joint.moving)}
    colours |= {item.id: INK for item in scene.manifest.bought if item.shape == "cylinder"}
    paths = []
    for name, colour in colours.items():
        cut = scene.solid(name, joint.pose, plane).slice(0) ^ CrossSection.square(
            (2 * width, 2 * height), True
        )
        outline = "".join(
            "M" + "L".join(f"{x:.3f} {-y:.3f}" for x, y in polygon) + "Z" for polygon in cut.to_polygons()
        )
        paths.append(
            f'<path d="{outline}" fill="{colour}" stroke="{INK}" stroke-width="{width * _LINE_SHARE:.3f}"/>'
        )
    left, low, size = -0.45 * width, 0.43 * height, 0.06 * height
    scale_bar = (
        f'<rect x="{left - size / 2:.3f}" y="{low - 1.7 * size:.3f}" width="{max(1, 2.8 * size) + size:.3f}" '
        f'height="{2.3 * size:.3f}" rx="{size / 3:.3f}" fill="{INK}" opacity="0.6"/>'
        f'<path d="M{left:.3f} {low:.3f}h1" stroke="white" stroke-width="{size / 5:.3f}"/>'
        f'<text transform="translate({left:.3f} {low - size / 2:.3f}) scale({size / 16:.4f})" '
        'font-size="16" fill="white">1 mm</text>'
    )
    box = f"{-width / 2:.3f} {-height / 2:.3f} {width:.3f} {height:.3f}"
    drawing = "".join(paths) + scale_bar
    return f'<svg viewBox="{box}" role="img" aria-label="{SAY("section_picture")}">{drawing}</svg>'
