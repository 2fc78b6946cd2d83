"""The pictures for a model site. All are 4:3, which is how the sites crop them."""

from collections.abc import Mapping

from manifold3d import Manifold

from stammtisch.export.beads import shown_joint
from stammtisch.export.beds import on_beds
from stammtisch.export.photo import photograph
from stammtisch.export.pictures import Stage, png
from stammtisch.export.publication.cutaway import cutaway
from stammtisch.export.raster import Body, Camera, render
from stammtisch.kit.assembly import APART, Contents
from stammtisch.kit.joints import ScrewJoint

_SIZE = (1600, 1200)
_ONTO_THE_BEDS = Camera(azimuth=0, elevation=58)


def published_pictures(stage: Stage) -> dict[str, bytes]:
    pictures = {"cover": photograph(on_the_cover(stage), _SIZE)}
    if APART in stage.manifest.poses:
        pictures["taken-apart"] = stage.photo(_SIZE, APART)
    pictures["on-the-plates"] = render(on_beds(stage), _SIZE, _ONTO_THE_BEDS)
    if joint := shown_joint(stage.manifest):
        name = "cut-through-the-thread" if isinstance(joint, ScrewJoint) else "cut-through-the-hinge"
        pictures[name] = cutaway(stage, joint, _SIZE)
    return {f"pictures/{name}.png": png(picture) for name, picture in pictures.items()}


def on_the_cover(stage: Stage) -> list[Body]:
    """What a closed box would hide lies beside it, and a board's cover is left out unless it is lettered."""
    manifest, assembled = stage.manifest, stage.posed()
    shown = dict(assembled)
    for contents in (each for each in manifest.contents if each.lids):
        is_lettered = any(manifest.part(name).lettering for name in manifest.parts_of(contents.lids))
        if contents.pose and not is_lettered:
            shown = {name: bodies for name, bodies in shown.items() if name not in contents.lids}
        elif not contents.pose and _is_walled_in(contents, assembled):
            shown |= stage.posed(APART, contents.items)
    return [body for bodies in shown.values() for body in bodies]


def _is_walled_in(contents: Contents, assembled: Mapping[str, list[Body]]) -> bool:
    """At the height of its middle item, does the container or its lid reach further back than that?"""

    def solid(name: str) -> Manifold:
        body = assembled[name][0]
        return body.mesh.solid.transform(body.matrix[:3])

    _, _, bottom, _, back, top = solid(contents.items[len(contents.items) // 2]).bounding_box()
    cuts = (solid(name).slice((bottom + top) / 2) for name in (*contents.container, *contents.lids))
    return any(cut.bounds()[3] > back for cut in cuts if not cut.is_empty())
