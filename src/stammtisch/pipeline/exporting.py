"""From a built kit to its files, and those into its folder."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from stammtisch.base.errors import CheckError
from stammtisch.base.messages import Message
from stammtisch.drawing.stage import Stage
from stammtisch.folder.writing import Written, refuse_if_unwritable, write_kit
from stammtisch.formats.png import png, preview, with_close_ups
from stammtisch.formats.threemf import PLATE_LAYOUTS
from stammtisch.kit.files import (
    GUIDE_FILE,
    MANIFEST_FILE,
    PREVIEW_FILE,
    RECIPE_FILE,
    plate_file,
)
from stammtisch.kit.guide import Guide
from stammtisch.kit.manifest import Manifest
from stammtisch.measuring.meshes import Bodies
from stammtisch.pipeline.accessories import guide_with_accessories
from stammtisch.pipeline.making import BuiltKit, Progress, quietly, recorded_settings
from stammtisch.pipeline.rebuilding import dropped_settings, files_read_from, other_design, with_artwork_for
from stammtisch.pipeline.store.pool import POOL


@POOL.stopped_by_ctrl_c()
def write(
    kit: BuiltKit, parent: Path | None, formats: set[str], force: bool, progress: Progress = quietly
) -> tuple[BuiltKit, Written]:
    """Write a kit into its folder. It comes back with the names that its logo and its font got there."""
    folder = kit.request.folder(parent)
    if not (kit.manifest.passed or force):
        raise CheckError(Message("errors.check_failed", folder=folder))
    refuse_if_unwritable(folder)
    request = with_artwork_for(folder, kit.request)
    kit = replace(
        kit, request=request, manifest=kit.manifest.changed(settings=recorded_settings(request.settings))
    )
    replaceable = files_read_from(folder, request)
    files = files_of(kit, formats, progress, inputs=list(replaceable))
    return kit, write_kit(
        folder, files, replaceable, partial(other_design, request), partial(dropped_settings, request)
    )


def files_of(
    kit: BuiltKit, formats: set[str], progress: Progress = quietly, inputs: Sequence[str] = ()
) -> dict[str, bytes]:
    """Every file, by its path in the kit's folder. `inputs` are those that it was built from."""
    files = {RECIPE_FILE: kit.request.recipe_text.encode()}
    files |= {file.path_in_kit: file.data for file in kit.request.settings.files().values()}
    files |= stl_files(kit.manifest, kit.meshes)
    step_job = kit.start_step() if "step" in formats else None
    stage = Stage(kit.manifest, kit.meshes)
    for name, writer in {"3mf": _plates, "png": _preview, "pdf": _guide}.items():
        if name in formats:
            progress(Message("progress.writing", format=name.upper()))
            files |= writer(kit, stage)
    if step_job:
        files |= POOL.wait_for(step_job)
    return files | {MANIFEST_FILE: kit.manifest.with_files(files, inputs).to_bytes()}


def stl_files(manifest: Manifest, meshes: Bodies) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for part in manifest.parts:
        paths = filter(None, (part.stl, part.inlay))
        files |= {path: mesh.stl for path, mesh in zip(paths, meshes[part.name], strict=True)}
    return files


def _plates(kit: BuiltKit, stage: Stage) -> dict[str, bytes]:
    files = {}
    for family, layout in PLATE_LAYOUTS.items():
        for number, plate in enumerate(kit.manifest.plates, start=1):
            files[plate_file(family, number)] = layout(stage.manifest, plate, stage.meshes, kit.title)
    return files


def _preview(kit: BuiltKit, stage: Stage) -> dict[str, bytes]:
    return {PREVIEW_FILE: png(with_close_ups(preview(stage), stage, kit.request.plan.parts))}


def guide_of(kit: BuiltKit) -> Guide:
    settings = kit.request.settings
    return guide_with_accessories(kit.request.game.guide(settings), settings)


def _guide(kit: BuiltKit, stage: Stage) -> dict[str, bytes]:
    # reportlab takes a while to load, and is needed for nothing else.
    from stammtisch.formats.guide.document import guide_pdf
    from stammtisch.formats.guide.edition import Edition

    request = kit.request
    return {GUIDE_FILE: guide_pdf(stage, request.settings, request.plan.dice, guide_of(kit), Edition())}
