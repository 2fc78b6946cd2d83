"""The PNG pictures: a kit's preview with close-ups of its lettering, and those for a model site."""

import io
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from manifold3d import CrossSection, Manifold
from PIL import Image

from stammtisch.artwork.regions import grown
from stammtisch.base import frames
from stammtisch.base.sizes import MAX_LENGTH
from stammtisch.cad.jobs import start_cad_job
from stammtisch.drawing.line_drawing import Body, Camera, render
from stammtisch.drawing.photo.rendering import photograph
from stammtisch.drawing.section import shown_joint
from stammtisch.drawing.stage import PREVIEW_PANEL, Stage, side_by_side
from stammtisch.engine.workers import Job
from stammtisch.formats.close_ups import with_close_ups
from stammtisch.formats.export import Export
from stammtisch.formats.table import Files
from stammtisch.kit.assembly import APART, Contents
from stammtisch.kit.colours import INK, blended, plastic_code
from stammtisch.kit.files import PREVIEW_FILE
from stammtisch.kit.joint import Cutaway, Joint
from stammtisch.kit.manifest import Manifest
from stammtisch.measuring.meshes import as_mesh, as_solid, make_mesh
from stammtisch.measuring.queries import union
from stammtisch.plates.picture import plates_on_beds

_SIZE = (1600, 1200)
_FAST_COMPRESSION = 3
_ONTO_THE_BEDS = Camera(azimuth=0, elevation=58)

_WHOLE_SHARE = 0.6
_OBLIQUE = Camera(azimuth=16, elevation=20)
_FROM_THE_FRONT = Camera(azimuth=0, elevation=0)
_SLICE = 0.01
_FRAME_SHARE = 0.03
# The shares of white in a cut face. They differ, because both halves of a joint may have the same colour.
_CUT_TINT, _MOVING_CUT_TINT = 0.25, 0.5


def kit_files(export: Export) -> Files:
    """Draw the preview: the assembled kit, beside it taken apart or else in its first other pose."""
    stage, poses = export.stage, list(export.manifest.poses)
    shown = [APART] if APART in poses else poses[:1]
    others = [_start_photo(stage.bodies(pose), PREVIEW_PANEL) for pose in shown]

    def files() -> dict[str, bytes]:
        photos = side_by_side([stage.assembled, *(each.result() for each in others)])
        return {PREVIEW_FILE: _encode_png(with_close_ups(photos, stage, export.plan.parts))}

    return files


def shared_files(export: Export) -> Files:
    """Draw the pictures for a model site. All are 4:3, which is how the sites crop them."""
    stage = export.stage
    photos = {"cover": _start_photo(cover_bodies(stage), _SIZE)}
    if APART in stage.manifest.poses:
        photos["taken-apart"] = _start_photo(stage.bodies(APART), _SIZE)
    drawings = {"on-the-plates": render(plates_on_beds(stage), _SIZE, _ONTO_THE_BEDS)}
    if shown := shown_joint(stage.manifest):
        joint, view = shown
        drawings[f"cut-through-the-{view.name}"] = _cutaway(stage, joint, view.cutaway)

    def files() -> dict[str, bytes]:
        pictures = {name: job.result() for name, job in photos.items()} | drawings
        return {f"pictures/{name}.png": _encode_png(picture) for name, picture in pictures.items()}

    return files


def _start_photo(bodies: Sequence[Body], size: tuple[int, int]) -> Job[Image.Image]:
    """Give a photo to the workers, which have made the kit's parts by now and would only wait."""
    return start_cad_job(partial(photograph, bodies, size))


def cover_bodies(stage: Stage) -> list[Body]:
    """Return the bodies for the cover photo.

    What a closed box would hide lies beside it, and a board's cover is left out unless it is lettered.
    """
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
    """Say whether the container or its lid reaches further back than the middle item, at its height."""

    def solid(name: str) -> Manifold:
        return union(as_solid(each.mesh).transform(each.matrix[:3]) for each in assembled[name])

    _, _, bottom, _, back, top = solid(contents.items[len(contents.items) // 2]).bounding_box()
    cuts = (solid(name).slice((bottom + top) / 2) for name in (*contents.container, *contents.lids))
    return any(cut.bounds()[3] > back for cut in cuts if not cut.is_empty())


def _encode_png(picture: Image.Image) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, "PNG", compress_level=_FAST_COMPRESSION)
    return buffer.getvalue()


def _cutaway(stage: Stage, joint: Joint, cut: Cutaway) -> Image.Image:
    """Draw the kit cut open through a joint, beside a close-up of the cut."""
    behind = Manifold.cube((2 * cut.reach, cut.reach, MAX_LENGTH), True).translate((0, cut.reach / 2, 0))
    window = Manifold.cube(cut.window, True).translate((0, cut.window[1] / 2, 0))
    whole, close = [_close_up_frame(cut)], [_close_up_frame(cut)]
    for name, bodies in stage.posed(joint.pose, _cutaway_ids(stage.manifest)).items():
        tint = _MOVING_CUT_TINT if name == joint.moving else _CUT_TINT
        for body in bodies:
            solid = as_solid(body.mesh).transform((cut.to_plane @ body.matrix)[:3])
            whole += _with_cut_faces(solid ^ behind, body.colour, tint)
            close += _with_cut_faces(solid ^ window, body.colour, tint)
    width, height = _SIZE
    left = render(whole, (round(_WHOLE_SHARE * width), height), _OBLIQUE)
    return side_by_side([left, render(close, (width - left.width, height), _FROM_THE_FRONT)])


def _cutaway_ids(manifest: Manifest) -> set[str]:
    """Return the ids that a cutaway shows: not the cups, dice or cover that only lie beside the game."""
    held = {name for contents in manifest.contents if not contents.pose for name in contents.ids}
    return manifest.jointed_ids | held | {axle.id for axle in manifest.axles}


def _with_cut_faces(solid: Manifold, colour: str, tint: float) -> Iterator[Body]:
    """Yield a cut solid as bodies, with the faces in the cutting plane in a lighter colour."""
    if solid.is_empty():
        return
    mesh = as_mesh(solid)
    is_cut = mesh.triangles[:, :, 1].max(axis=1) < _SLICE
    yield Body(make_mesh(mesh.vertices, mesh.faces[~is_cut]), frames.move(), colour)
    if is_cut.any():
        lighter = blended(plastic_code(colour), "#ffffff", tint)
        yield Body(make_mesh(mesh.vertices, mesh.faces[is_cut]), frames.move(), lighter)


def _close_up_frame(cut: Cutaway) -> Body:
    """Return a frame just in front of the cut, round the area that the close-up shows."""
    width, _, height = cut.window
    window = CrossSection.square((width, height), True)
    border = (grown(window, _FRAME_SHARE * width) - window).extrude(_SLICE)
    return Body(as_mesh(border), frames.turn(90, frames.X), INK)
