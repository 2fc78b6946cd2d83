"""The whole line: settings → game → solids → meshes, once → checks → files.

The heavy libraries are imported where they are first needed, so that `check` never loads CadQuery.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from stammtisch.base import frames
from stammtisch.base.errors import CheckError
from stammtisch.base.mesh import Bodies, Mesh, without_inlays
from stammtisch.base.messages import Message
from stammtisch.cad.kernel import load_kernel
from stammtisch.checks.suite import run_checks
from stammtisch.kit.folder.files import MANIFEST_FILE, PLATE_FAMILIES, RECIPE_FILE, plate_file
from stammtisch.kit.folder.writing import Written, write_kit
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.plan import Kit, Part
from stammtisch.pipeline.plates import arrange
from stammtisch.pipeline.request import Request
from stammtisch.pipeline.weights import grams
from stammtisch.printing.process import Process

Progress = Callable[[str], None]


def _quietly(_: str) -> None:
    """Report no progress."""


def make(request: Request, progress: Progress = _quietly) -> "BuiltKit":
    progress("making the solids")
    load_kernel()
    from stammtisch.cad.accessories import with_accessories
    from stammtisch.cad.meshing import bodies_of

    settings = request.settings
    kit = with_accessories(request.game.build(settings), settings)
    progress("meshing")
    meshes = {part.name: bodies_of(part, settings.inlay) for part in kit.parts}
    parts = tuple(
        _entry(part, kit.layout.quantity(part.name), meshes[part.name], settings.process)
        for part in kit.parts
    )
    manifest = Manifest(
        **dict(kit.layout),
        game=request.game.name,
        settings=settings.model_dump(mode="json", exclude={"excluded"}) | settings.automatic_values(),
        printer=settings.machine,
        process=settings.process,
        parts=parts,
        plates=arrange(kit.layout.assembly, parts, settings.machine, settings.process),
    )
    progress("checking the fit")
    findings = run_checks(manifest, without_inlays(meshes))
    return BuiltKit(request, kit, meshes, manifest.changed(checks=findings))


def _entry(part: Part, quantity: int, meshes: Sequence[Mesh], process: Process) -> PartEntry:
    body, *inlays = meshes
    low, high = (frames.triple(corner) for corner in body.bounds.round(4))
    return PartEntry(
        name=part.name,
        quantity=quantity,
        stl=f"stl/{part.name}.stl",
        inlay=f"inlay/{part.name}.stl" if inlays else None,
        bounds=(low, high),
        colour=part.colour,
        grams=grams(body, process, solid=part.balanced),
        zones=part.zones,
        balanced=part.balanced,
        colour_change=part.colour_change,
    )


@dataclass(frozen=True, repr=False)
class BuiltKit:
    """A kit that has been made and checked, but not yet written."""

    request: Request
    kit: Kit
    meshes: Bodies
    manifest: Manifest

    def write(
        self, parent: Path | None, formats: set[str], force: bool, progress: Progress = _quietly
    ) -> Written:
        folder = self.request.folder(parent)
        if not (self.manifest.passed or force):
            raise CheckError(Message("errors.check_failed", folder=folder))
        replaceable = self.request.replaceable(folder)
        return write_kit(folder, self.files(formats, progress, inputs=list(replaceable)), replaceable)

    def files(
        self, formats: set[str], progress: Progress = _quietly, inputs: Sequence[str] = ()
    ) -> dict[str, bytes]:
        """Every file, by its path in the kit's folder. `inputs` are those that it was built from."""
        files = {RECIPE_FILE: self.request.recipe_text.encode()}
        for part in self.manifest.parts:
            paths = filter(None, (part.stl, part.inlay))
            files |= {path: mesh.stl for path, mesh in zip(paths, self.meshes[part.name], strict=True)}
        writers = {"step": self._step, "3mf": self._plates, "png": self._preview, "pdf": self._guide}
        for name, writer in writers.items():
            if name in formats:
                progress(f"writing {name.upper()}")
                files |= writer()
        return files | {MANIFEST_FILE: self.manifest.with_files(files, inputs).to_bytes()}

    @property
    def _title(self) -> str:
        return self.request.settings.label or self.request.game.name

    def _step(self) -> dict[str, bytes]:
        from stammtisch.export.step import assembly_step, part_step

        files = {f"step/{part.name}.step": part_step(part) for part in self.kit.parts}
        return files | {"step/assembly.step": assembly_step(self.kit, self._title)}

    def _plates(self) -> dict[str, bytes]:
        from stammtisch.export.threemf import bambu_plate, prusa_plate

        return {
            plate_file(family, number): write(self.manifest, plate, self.meshes, self._title)
            for family, write in zip(PLATE_FAMILIES, (prusa_plate, bambu_plate), strict=True)
            for number, plate in enumerate(self.manifest.plates, start=1)
        }

    def _preview(self) -> dict[str, bytes]:
        from stammtisch.export.pictures import Stage, preview

        return {"preview.png": preview(Stage(self.manifest, self.meshes))}

    def _guide(self) -> dict[str, bytes]:
        from stammtisch.export.guide import guide_pdf
        from stammtisch.export.pictures import Stage

        settings = self.request.settings
        return {
            "guide.pdf": guide_pdf(
                Stage(self.manifest, self.meshes), settings, self.request.game.guide(settings)
            )
        }
