"""The whole line: settings → game → solids → meshes, once → checks → files.

The heavy libraries are imported where they are first needed, so that `check` never loads CadQuery.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from stammtisch.core import frames
from stammtisch.core.errors import CheckError, GeometryError
from stammtisch.core.kit import Kit, Part
from stammtisch.core.kitfolder import FORMATS, MANIFEST_FILE, digest, read_formats
from stammtisch.core.manifest import Finding, Manifest, PartEntry
from stammtisch.core.mesh import Mesh
from stammtisch.core.recipe import RECIPE_FILE
from stammtisch.export.folder import Written, write_kit
from stammtisch.orders import Order, order_for

if TYPE_CHECKING:
    import cadquery

Progress = Callable[[str], None]


def _quietly(_: str) -> None:
    """Report no progress."""


def build(game_or_recipe: str | PathLike[str], /, **settings: object) -> "Build":
    """Make and check a kit in memory. Raises InputError, before any geometry, if a setting is refused."""
    target = game_or_recipe if isinstance(game_or_recipe, str) else Path(game_or_recipe)
    return make(order_for(target, settings))


def check(folder: str | PathLike[str], /) -> tuple[Finding, ...]:
    """Measure a kit's STL files again. Raises InputError if they cannot be read."""
    from stammtisch.checks import run_checks
    from stammtisch.checks.folder import read_manifest, read_meshes
    from stammtisch.checks.remix import put_back

    manifest = read_manifest(Path(folder))
    meshes = read_meshes(Path(folder), manifest)
    edited = {
        part.name for part in manifest.parts if digest(meshes[part.name].stl) != manifest.files.get(part.stl)
    }
    return run_checks(manifest, put_back(manifest, meshes, edited))


def make(order: Order, progress: Progress = _quietly) -> "Build":
    progress("making the solids")
    from stammtisch.checks import run_checks
    from stammtisch.export.plates import arrange
    from stammtisch.features.accessories import with_accessories

    settings = order.settings
    kit = with_accessories(order.game.build(settings), settings)
    progress("meshing")
    meshes = {part.name: _meshes(part, settings.inlay) for part in kit.parts}
    parts = tuple(_entry(part, kit, meshes[part.name]) for part in kit.parts)
    manifest = Manifest(
        **dict(kit.layout),
        game=order.game.name,
        settings=settings.model_dump(mode="json", exclude={"excluded"}) | settings.automatic_values(),
        printer=settings.machine,
        parts=parts,
        plates=arrange(kit.layout.assembly, parts, settings.machine),
    )
    progress("checking the fit")
    findings = run_checks(manifest, {name: bodies[0] for name, bodies in meshes.items()})
    return Build(order, kit, meshes, manifest.model_copy(update={"checks": findings}))


@lru_cache(maxsize=32)
def _mesh(part: Part) -> Mesh:
    """Games hand out the same Part for the same sizes, so a part that did not change is not meshed again."""
    from stammtisch.export.meshing import mesh_of

    if len(part.solid.Solids()) != 1 or not part.solid.isValid():
        raise GeometryError(f"{part.name} did not come out as one valid solid")
    return mesh_of(part.solid)


@lru_cache(maxsize=32)
def _inlay_mesh(part: Part) -> tuple[Mesh, ...]:
    from stammtisch.export.meshing import mesh_of

    return () if part.inlay is None else (mesh_of(part.inlay),)


def _meshes(part: Part, with_inlay: bool) -> tuple[Mesh, ...]:
    return _mesh(part), *(_inlay_mesh(part) if with_inlay else ())


def _entry(part: Part, kit: Kit, meshes: tuple[Mesh, ...]) -> PartEntry:
    from stammtisch.export.weight import grams

    body, *inlays = meshes
    low, high = (frames.triple(corner) for corner in body.bounds.round(4))
    return PartEntry(
        name=part.name,
        quantity=kit.layout.quantity(part.name),
        stl=f"stl/{part.name}.stl",
        inlay=f"inlay/{part.name}.stl" if inlays else None,
        bounds=(low, high),
        colour=part.colour,
        grams=grams(body, solid=part.balanced),
        zones=part.zones,
        balanced=part.balanced,
        colour_change=part.colour_change,
    )


@dataclass(frozen=True, repr=False)
class Build:
    """A kit that has been made and checked, but not yet written. docs/api.md lists what is public."""

    order: Order
    kit: Kit
    meshes: Mapping[str, tuple[Mesh, ...]]
    manifest: Manifest

    @property
    def name(self) -> str:
        return self.order.name

    @property
    def notices(self) -> tuple[str, ...]:
        return self.order.notices

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.manifest.checks

    @property
    def passed(self) -> bool:
        return self.manifest.passed

    @property
    def quantities(self) -> dict[str, int]:
        return {part.name: part.quantity for part in self.manifest.parts}

    @property
    def shapes(self) -> "dict[str, cadquery.Shape]":
        """A copy of each part's solid, lying as it prints."""
        return {part.name: part.solid.copy() for part in self.kit.parts}

    def assembly(self) -> "cadquery.Assembly":
        """Every printed copy in its place, named and coloured."""
        from stammtisch.export.step import cadquery_assembly

        return cadquery_assembly(self.kit, self.name)

    def write(
        self, parent: str | PathLike[str] | None = None, formats: Iterable[str] = FORMATS, force: bool = False
    ) -> Path:
        """Write the kit into a folder of its name under `parent`, and return that folder."""
        return self.deliver(None if parent is None else Path(parent), read_formats(formats), force).folder

    def deliver(
        self, parent: Path | None, formats: set[str], force: bool, progress: Progress = _quietly
    ) -> Written:
        folder = self.order.folder(parent)
        if not (self.passed or force):
            raise CheckError(
                f"{self.name} failed a check, so {folder} was left as it was. --force writes it anyway."
            )
        files = self.files(formats, progress)
        return write_kit(folder, files, self.order.absorbed(folder))

    def files(self, formats: set[str], progress: Progress = _quietly) -> dict[str, bytes]:
        """Every file of the kit, by its path in the kit's folder."""
        files = {RECIPE_FILE: self.order.recipe_text.encode()}
        for part in self.manifest.parts:
            paths = filter(None, (part.stl, part.inlay))
            files |= {path: mesh.stl for path, mesh in zip(paths, self.meshes[part.name], strict=True)}
        writers = {"step": self._step, "3mf": self._plates, "png": self._preview, "pdf": self._guide}
        for name, writer in writers.items():
            if name in formats:
                progress(f"writing {name.upper()}")
                files |= writer()
        stored = self.manifest.model_dump(mode="json", exclude_none=True)
        stored["files"] = {path: digest(data) for path, data in sorted(files.items())}
        for entry in stored["parts"]:
            entry |= {"step": path} if (path := f"step/{entry['name']}.step") in files else {}
        return files | {MANIFEST_FILE: (json.dumps(stored, ensure_ascii=False, indent=1) + "\n").encode()}

    @property
    def _title(self) -> str:
        return self.order.settings.label or self.order.game.name

    def _step(self) -> dict[str, bytes]:
        from stammtisch.export.step import assembly_step, part_step

        files = {f"step/{part.name}.step": part_step(part) for part in self.kit.parts}
        return files | {"step/assembly.step": assembly_step(self.kit, self._title)}

    def _plates(self) -> dict[str, bytes]:
        from stammtisch.export.threemf import bambu_plate, prusa_plate

        return {
            f"3mf/{family}/plate-{number}.3mf": write(self.manifest, plate, self.meshes, self._title)
            for family, write in (("prusa", prusa_plate), ("bambu", bambu_plate))
            for number, plate in enumerate(self.manifest.plates, start=1)
        }

    def _preview(self) -> dict[str, bytes]:
        from stammtisch.export.pictures import Stage, preview

        return {"preview.png": preview(Stage(self.manifest, self.meshes))}

    def _guide(self) -> dict[str, bytes]:
        from stammtisch.export.guide import guide_pdf
        from stammtisch.export.pictures import Stage

        settings = self.order.settings
        return {
            "guide.pdf": guide_pdf(
                Stage(self.manifest, self.meshes), settings, self.order.game.guide(settings)
            )
        }
