"""From a request to a kit that is made and checked."""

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
from stammtisch.pipeline.accessories import guide_with_accessories
from stammtisch.pipeline.parts import MadePart, get_parts
from stammtisch.pipeline.request import Request
from stammtisch.plates.arranging import arrange
from stammtisch.plates.descriptions import caution_notices
from stammtisch.plates.filaments import Band, colour_notices, lettering_band, pictured_colours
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
        """These are known only once the parts are made, unlike those of the request."""
        return (*colour_notices(self.request.settings, self.manifest), *caution_notices(self.manifest))

    @property
    def solids(self) -> list[ColouredSolid]:
        return [
            ColouredSolid(entry.name, entry.colour, self.parts[entry.name].pickled_solid)
            for entry in self.manifest.parts
        ]

    @property
    def guide(self) -> Guide:
        game, settings = self.request.game, self.request.settings
        plain = Guide(title=game.name.replace("-", " ").capitalize(), summary=game.summary)
        return guide_with_accessories(game.guide(settings) or plain, settings)

    def for_export(self) -> Export:
        settings, plan, stage = self.request.settings, self.request.plan, Stage(self.manifest, self.meshes)
        return Export(self.title, settings, plan, self.guide, stage, self.solids, self.step_job)


@stopping_workers_on_ctrl_c()
@CACHE.pinned()
def make(request: Request, progress: Progress = quietly, with_step: bool = False) -> BuiltKit:
    """Make and check a kit. `with_step` has a worker write its STEP files meanwhile."""
    progress(Message("progress.making"))
    parts = get_parts(request.plan.parts, request.settings.inlay)
    kit = BuiltKit(request, parts, _manifest(request, parts))
    step_job = start_step_files(kit.solids, kit.manifest.assembly, kit.title) if with_step else None
    progress(Message("progress.checking"))
    findings = run_checks(kit.manifest, kit.meshes)
    return BuiltKit(request, parts, kit.manifest.changed(checks=findings), step_job)


def _manifest(request: Request, stored: Mapping[str, MadePart]) -> Manifest:
    settings, layout = request.settings, request.plan.layout
    inlaid = {name for name, part in stored.items() if part.meshes[1:]}
    colours = pictured_colours(settings, request.plan, inlaid)
    # A part has the colours of its first copy.
    of_parts = {copy.part: colours[copy.id] for copy in reversed(layout.assembly)}
    of_parts |= {spare.part: colours[spare.replaces] for spare in layout.spares}
    bands = {copy.id: lettering_band(stored[copy.part].zones, settings.process) for copy in layout.assembly}
    # The number on a spare stays plain.
    band_of = {copy.part: bands[copy.id] for copy in layout.assembly}
    band_of |= {spare.part: bands[spare.replaces] for spare in layout.spares}
    entries = [
        _entry(
            part,
            stored[part.name],
            layout.quantity(part.name),
            of_parts[part.name],
            band_of[part.name],
            settings,
        )
        for part in request.plan.parts
    ]
    layout = layout.changed(
        assembly=tuple(_coloured(copy, colours[copy.id], of_parts[copy.part]) for copy in layout.assembly),
        joints=tuple(_marked_if_automatic(joint, settings) for joint in layout.joints),
    )
    return Manifest(
        **dict(layout),
        game=request.game.name,
        settings=recorded_settings(settings),
        printer=settings.machine,
        process=settings.process,
        parts=tuple(entries),
        plates=arrange(layout.assembly, entries, settings),
    )


def recorded_settings(settings: GameSettings) -> dict[str, object]:
    """As kit.json has them."""
    return settings.model_dump(mode="json", exclude=set(DETAILS)) | settings.automatic_settings()


def _marked_if_automatic(joint: Joint, settings: GameSettings) -> Joint:
    if joint.sample:
        return joint
    return joint.changed(automatic=getattr(settings, joint.clearance_setting, None) is None)


def _coloured(copy: Placement, colours: Sequence[str], of_its_part: Sequence[str]) -> Placement:
    if colours == of_its_part:
        return copy
    return copy.changed(**dict(zip(("colour", "inlay_colour"), colours, strict=False)))


def _entry(
    part: Part,
    stored: MadePart,
    quantity: int,
    colours: Sequence[str],
    band: Band | None,
    settings: GameSettings,
) -> PartEntry:
    (body, *inlays), process = stored.meshes, settings.process
    may_change = settings.lettering_colour and not inlays
    low, high = (frames.triple(corner) for corner in body.bounds.round(4))
    is_die = part.role == Role.DIE
    return PartEntry(
        name=part.name,
        role=part.role,
        series=part.series,
        quantity=quantity,
        stl=f"stl/{part.name}.stl",
        inlay=f"inlay/{part.name}.stl" if inlays else None,
        bounds=(low, high),
        radius=round(radius_from_above(body), 4),
        colour=colours[0],
        inlay_colour=colours[1] if inlays else None,
        grams=grams(body, process, solid=is_die),
        inlay_grams=grams(inlays[0], process, solid=True) if inlays else None,
        zones=stored.zones,
        balanced=is_die,
        colour_change=band,
        colour_change_grams=grams_between(body, process, *band) if band and may_change else None,
    )
