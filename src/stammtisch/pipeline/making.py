"""Make the parts of a request, arrange them on plates, and check the kit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from stammtisch.base import frames
from stammtisch.base.messages import Message
from stammtisch.checks.suite import run_checks
from stammtisch.drawing.stage import Stage
from stammtisch.engine.cache import CACHE
from stammtisch.engine.workers import Job, stopping_workers_on_ctrl_c
from stammtisch.formats.export import ColouredSolid, Export
from stammtisch.formats.step import start_step_files
from stammtisch.kit.colours import Role
from stammtisch.kit.guide import Guide
from stammtisch.kit.joint import Joint
from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.plan import Part
from stammtisch.kit.records import Placement
from stammtisch.measuring.meshes import Bodies, radius_from_above
from stammtisch.pipeline.guide import guide_for
from stammtisch.pipeline.parts import MadePart, get_parts
from stammtisch.pipeline.request import Request
from stammtisch.plates.arranging import arrange
from stammtisch.plates.descriptions import caution_notices
from stammtisch.plates.filaments import Band, colour_notices, lettering_band, printed_colours
from stammtisch.plates.lettering import filament_change_offers, lettering_notices
from stammtisch.plates.times import timed
from stammtisch.plates.weights import grams, grams_between
from stammtisch.printing.models import DETAILS
from stammtisch.settings.common import GameSettings

Progress = Callable[[Message], None]


def quietly(_: Message) -> None:
    """Report no progress."""


@dataclass(frozen=True, repr=False)
class BuiltKit:
    """A kit that has been made and checked, but not yet written. Its STEP files may be under way."""

    request: Request
    parts: Mapping[str, MadePart]
    manifest: Manifest
    step_job: Job[dict[str, bytes]] | None = None

    @property
    def title(self) -> str:
        return self.request.settings.title or self.request.game.name

    @property
    def meshes(self) -> Bodies:
        return {name: part.meshes for name, part in self.parts.items()}

    @property
    def plate_notices(self) -> tuple[Message, ...]:
        """The notices on colours and plates, which are known only once the parts are made."""
        settings, manifest = self.request.settings, self.manifest
        return (
            *colour_notices(settings, self.request.plan, manifest),
            *lettering_notices(settings, manifest),
            *caution_notices(manifest),
        )

    @property
    def offers(self) -> tuple[Message, ...]:
        """Changes that would give a handsomer kit. Nothing is wrong without them."""
        return tuple(filament_change_offers(self.request.settings, self.manifest))

    @property
    def solids(self) -> list[ColouredSolid]:
        return [
            ColouredSolid(entry.name, entry.colour, self.parts[entry.name].pickled_solid)
            for entry in self.manifest.parts
        ]

    @property
    def guide(self) -> Guide:
        return guide_for(self.request, self.manifest)

    def for_export(self, in_studio: bool = False) -> Export:
        request, stage = self.request, Stage(self.manifest, self.meshes)
        guide = guide_for(request, self.manifest, in_studio)
        return Export(
            self.title,
            request.settings,
            request.plan,
            guide,
            stage,
            self.solids,
            self.step_job,
            in_studio=in_studio,
        )


@stopping_workers_on_ctrl_c()
@CACHE.pinned()
def make(request: Request, progress: Progress = quietly, with_step: bool = False) -> BuiltKit:
    """Make and check a kit. `with_step` has a worker write its STEP files meanwhile."""
    progress(Message("progress.making"))
    parts = get_parts(request.plan.parts, request.settings.inlay)
    kit = BuiltKit(request, parts, _build_manifest(request, parts))
    step_job = start_step_files(kit.solids, kit.manifest.assembly, kit.title) if with_step else None
    progress(Message("progress.checking"))
    findings = run_checks(kit.manifest, kit.meshes)
    return BuiltKit(request, parts, kit.manifest.changed(checks=findings), step_job)


def _build_manifest(request: Request, made: Mapping[str, MadePart]) -> Manifest:
    settings, layout = request.settings, request.plan.layout
    inlaid = {name for name, part in made.items() if part.meshes[1:]}
    colours = printed_colours(settings, request.plan, inlaid)
    # A part has the colours of its first copy.
    part_colours = {copy.part: colours[copy.id] for copy in reversed(layout.assembly)}
    part_colours |= {spare.part: colours[spare.replaces] for spare in layout.spares}
    bands = {copy.id: lettering_band(made[copy.part].zones, settings.process) for copy in layout.assembly}
    # A spare takes the band of the copy that it replaces, so the number on it is not coloured.
    band_of = {copy.part: bands[copy.id] for copy in layout.assembly}
    band_of |= {spare.part: bands[spare.replaces] for spare in layout.spares}
    entries = [
        _part_entry(request, part, made[part.name], part_colours[part.name], band_of[part.name])
        for part in request.plan.parts
    ]
    layout = layout.changed(
        assembly=tuple(
            _coloured(copy, colours[copy.id], part_colours[copy.part]) for copy in layout.assembly
        ),
        joints=tuple(_marked_if_automatic(joint, settings) for joint in layout.joints),
    )
    meshes = {name: part.meshes for name, part in made.items()}
    plates = arrange(layout.assembly, entries, settings)
    return Manifest(
        **dict(layout),
        game=request.game.name,
        settings=recorded_settings(settings),
        printer=settings.machine,
        process=settings.process,
        parts=tuple(entries),
        plates=tuple(timed(plate, meshes, settings.machine, settings.process) for plate in plates),
    )


def recorded_settings(settings: GameSettings) -> dict[str, object]:
    """Return the settings as kit.json stores them."""
    return settings.model_dump(mode="json", exclude=set(DETAILS)) | settings.automatic_settings()


def _marked_if_automatic(joint: Joint, settings: GameSettings) -> Joint:
    """Record on the joint whether its clearance was chosen automatically. Samples stay unmarked."""
    if joint.sample:
        return joint
    return joint.changed(automatic=getattr(settings, joint.clearance_setting, None) is None)


def _coloured(copy: Placement, colours: Sequence[str], usual_colours: Sequence[str]) -> Placement:
    """Store the colours on a copy, unless they are those of its part."""
    if colours == usual_colours:
        return copy
    return copy.changed(**dict(zip(("colour", "inlay_colour"), colours, strict=False)))


def _part_entry(
    request: Request, part: Part, made: MadePart, colours: Sequence[str], band: Band | None
) -> PartEntry:
    settings, process = request.settings, request.settings.process
    body, *inlays = made.meshes
    may_change = settings.lettering_colour and not inlays
    low, high = (frames.triple(corner) for corner in body.bounds.round(4))
    is_die = part.role == Role.DIE
    return PartEntry(
        name=part.name,
        role=part.role,
        series=part.series,
        quantity=request.plan.layout.quantity(part.name),
        stl=f"stl/{part.name}.stl",
        inlay=f"inlay/{part.name}.stl" if inlays else None,
        bounds=(low, high),
        radius=round(radius_from_above(body), 4),
        colour=colours[0],
        inlay_colour=colours[1] if inlays else None,
        grams=grams(body, process, solid=is_die),
        inlay_grams=grams(inlays[0], process, solid=True) if inlays else None,
        zones=made.zones,
        balanced=is_die,
        colour_change=band,
        colour_change_grams=grams_between(body, process, *band) if band and may_change else None,
    )
