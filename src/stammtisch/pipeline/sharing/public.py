"""The sharer's kit as everybody gets it: without what belongs to one printer, or to one person."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from stammtisch.artwork.logo.traces import without_traces
from stammtisch.base import names
from stammtisch.base.attachments import Attachment
from stammtisch.base.errors import InputError
from stammtisch.base.messages import Message
from stammtisch.base.numerals import MARKED_DECIMALS
from stammtisch.pipeline.request import Request, resolve
from stammtisch.printing.models import DEFAULT_PRINTER, DETAILS, known_models
from stammtisch.printing.printers import Printer
from stammtisch.printing.process import Process
from stammtisch.printing.rules import MAX_CLEARANCE
from stammtisch.settings.calibrated import LOSS_PER_LAYER
from stammtisch.settings.common import GameSettings
from stammtisch.settings.recipes import Recipe, parse_recipe, with_key_as_comment
from stammtisch.settings.screw_lid import ScrewLidSettings
from stammtisch.settings.values import assignment

_SPARE_STEPS = (-0.05, 0.1)
_BED = ("bed", *DETAILS)
# Unless the recipe itself sets these, they came from a profile.
_OF_ONE_PRINTER = (*LOSS_PER_LAYER, "filaments")


@dataclass(frozen=True)
class PublicKit:
    """It `is_recalibrated` if it has lost a clearance of the sharer's profile."""

    request: Request
    recipe_text: str
    artwork: tuple[Attachment, ...]
    has_font: bool
    is_recalibrated: bool
    notices: tuple[Message, ...]


def for_everybody(own: Request, with_font: bool) -> PublicKit:
    """Its recipe is written anew, because comments may hold anything. It names no printer at all."""
    settings, typed = own.settings, parse_recipe(own.recipe_text.encode(), "").choices
    declared = settings.declarations()
    keys = {name: getattr(settings, name) for name in declared if names.find(name, typed)}
    keys = {name: value for name, value in keys.items() if name not in ("printer", "bed")}
    stored = {
        name: value
        for name, value in settings
        if name in declared
        and name not in (*keys, *_OF_ONE_PRINTER, "printer")
        and value != declared[name].default
    }
    if settings.logo:
        keys["logo"] = without_traces(settings.logo)
    stored |= {name: getattr(settings, name) for name in _BED}
    request = _on_a_usual_bed(own.game.name, stored, keys)
    spares, left_out = _usual_spares(request.settings)
    if spares:
        request = _on_a_usual_bed(own.game.name, stored, keys | {"spare_lids": spares})

    public, text = request.settings, request.recipe_text
    artwork = {name: file for name, file in public.files().items() if with_font or name != "font"}
    if public.font and not with_font:
        text = with_key_as_comment(text, "font", Message("publication.font_comment").words(public.language))
    dropped = [
        name for name in _clearances(settings) if _clearances(settings)[name] != _clearances(public)[name]
    ]
    notices = [
        *_fit_notices(settings, public, dropped),
        *left_out,
        *_printer_notices(public),
        *_artwork_notices(settings, public, with_font),
    ]
    return PublicKit(request, text, tuple(artwork.values()), "font" in artwork, bool(dropped), tuple(notices))


def _on_a_usual_bed(game: str, stored: Mapping[str, object], keys: Mapping[str, object]) -> Request:
    """The kit's own bed stays if its plates suit more printers, or if its parts were sized for it."""
    on_its_own = resolve(Recipe(game, resolved=stored), keys)
    if _fits_the_usual_bed(on_its_own.settings.machine):
        return on_its_own
    try:
        usual = resolve(Recipe(game, resolved={key: stored[key] for key in stored if key not in _BED}), keys)
    except InputError:
        return on_its_own
    return usual if usual.plan.parts == on_its_own.plan.parts else on_its_own


def _usual_printer() -> Printer:
    return known_models()[DEFAULT_PRINTER].printer


def _fits_the_usual_bed(printer: Printer) -> bool:
    (width, depth, _), (usual_width, usual_depth, _) = printer.bed, _usual_printer().bed
    return printer.origin == "corner" and width <= usual_width and depth <= usual_depth


def _usual_spares(settings: GameSettings) -> tuple[tuple[float, ...], list[Message]]:
    """And a notice for each that the setting's range has no room for."""
    if not isinstance(settings, ScrewLidSettings) or settings.spare_lids:
        return (), []
    wanted = [round(settings.lid_clearance + step, MARKED_DECIMALS) for step in _SPARE_STEPS]
    spares = tuple(each for each in wanted if 0 <= each <= MAX_CLEARANCE)
    return spares, [
        Message("share.no_such_spare", clearance=each, most=MAX_CLEARANCE)
        for each in wanted
        if each not in spares
    ]


def _clearances(settings: GameSettings) -> dict[str, float]:
    values = dict(settings) | settings.automatic_values()
    return {name: values[name] for name in LOSS_PER_LAYER if name in values}


def _fit_notices(own: GameSettings, public: GameSettings, dropped: list[str]) -> Iterator[Message]:
    shared, declared = _clearances(public), public.declarations()
    if dropped:
        found = [assignment(name, _clearances(own)[name]) for name in dropped]
        yield Message(
            "share.calibration_dropped", found=found, usual=[assignment(n, shared[n]) for n in dropped]
        )
    usual = _clearances(public.changed(**{name: declared[name].default for name in shared}))
    if kept := [name for name in shared if shared[name] != usual[name]]:
        yield Message(
            "share.calibration_kept",
            found=[assignment(name, shared[name]) for name in kept],
            usual=[assignment(name, usual[name]) for name in kept],
        )


def _printer_notices(settings: GameSettings) -> Iterator[Message]:
    process, usual = settings.process, Process(material=settings.material)
    if process != usual:
        yield Message(
            "share.unusual_process", process=process.said, nozzle=usual.nozzle, layer=usual.layer_height
        )
    if not _fits_the_usual_bed(settings.machine):
        yield Message("share.unusual_bed", bed=settings.machine.said_bed, usual=_usual_printer().said_bed)


def _artwork_notices(own: GameSettings, public: GameSettings, with_font: bool) -> Iterator[Message]:
    if public.logo != own.logo:
        yield Message("share.traces_removed", logo=names.quote(str(own.logo)))
    if own.font and not with_font:
        yield Message("share.font_left_out", font=names.quote(str(own.font)))
    if with_font and not own.font:
        yield Message("share.no_font")
