"""Derive the public version of a kit, without what belongs to one printer or to one person."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from stammtisch.artwork.font import load_font
from stammtisch.artwork.logo.source import Logo
from stammtisch.base import names
from stammtisch.base.errors import InputError
from stammtisch.base.files import Attachment, portable
from stammtisch.base.message_arguments import Change, CombinedChanges, SettingValue
from stammtisch.base.messages import Message
from stammtisch.joints.screw.spare_lids import spare_clearances
from stammtisch.pipeline.request import Request, resolve
from stammtisch.pipeline.sharing.thread_test import thread_tests
from stammtisch.printing.models import BED_DETAILS, DEFAULT_PRINTER, known_models
from stammtisch.printing.printers import Printer
from stammtisch.printing.process import Process
from stammtisch.settings.common import GameSettings, ScrewLidSettings
from stammtisch.settings.precedence import resolve_settings
from stammtisch.settings.profiles import CLEARANCES
from stammtisch.settings.recipes import KIT_NAME, Recipe, parse_recipe, with_note_above, with_values
from stammtisch.settings.values import AUTO

_COMMON_MODELS = (DEFAULT_PRINTER, "prusa-mk4", "bambu-p1s")
_BED_SETTINGS = ("bed", *BED_DETAILS)
_PRIVATE_SETTINGS = ("printer", "bed", "filament_price")
# Unless the recipe itself sets these, they came from a profile.
_PROFILE_SETTINGS = (*CLEARANCES, "filaments")

Values = Mapping[str, object]


@dataclass(frozen=True)
class PublicKit:
    """The public version of a kit. `is_recalibrated` means that a profile's clearance was dropped."""

    request: Request
    recipe_text: str
    artwork: tuple[Attachment, ...]
    has_font: bool
    has_added_spares: bool
    is_recalibrated: bool
    notices: tuple[Message, ...]

    @cached_property
    def thread_tests(self) -> list[Request]:
        return thread_tests(self.request)


def make_public(own: Request, with_font: bool) -> PublicKit:
    """Return the public version of a request, which names only the generic printer."""
    # The recipe is written anew, because the user's comments may hold anything.
    keys, stored = _public_values(own)
    recipe = _recipe_on_bed(own, stored, dict(own.settings))
    spares, left_out = _usual_spares(resolve_settings(own.game.settings, recipe, keys).settings)
    request = _on_the_smallest_bed(resolve(recipe, keys | spares), keys | spares, stored)

    public = request.settings
    text = with_values(request.recipe_text, {}, {KIT_NAME: portable(own.name)})
    artwork = {name: file for name, file in public.files().items() if with_font or name != "font"}
    if public.font and not with_font:
        note = Message("publication.font_comment", family=names.quote(load_font(public.font).family))
        text = with_note_above(text, "font", note.translate(public.language))
    dropped = _clearance_notices(own.settings, public, is_dropped=True)
    defaults = {name: public.declarations()[name].default for name in _clearances(public)}
    notices = (
        *dropped,
        *_clearance_notices(public, public.changed(**defaults), is_dropped=False),
        *left_out,
        *_printer_notices(public),
        *_artwork_notices(own.settings, public, with_font),
    )
    return PublicKit(
        request, text, tuple(artwork.values()), "font" in artwork, bool(spares), bool(dropped), notices
    )


def _public_values(own: Request) -> tuple[dict[str, object], dict[str, object]]:
    """Return the values for the recipe's top level and for its [resolved], without the printer."""
    typed = parse_recipe(own.recipe_text.encode(), "").choices
    keys, stored = {}, {}
    for name, declared in own.settings.declarations().items():
        value = getattr(own.settings, name)
        if name in _PRIVATE_SETTINGS:
            continue
        if names.find(name, typed):
            keys[name] = value
        elif name not in _PROFILE_SETTINGS and value != declared.default:
            stored[name] = value
    return keys | _public_artwork(own.settings), stored


def _public_artwork(own: GameSettings) -> dict[str, object]:
    """Return the logo and the font under neutral names. The logo is reduced to its traced pixels."""
    logo = Attachment("logo.png", Logo(own.logo).as_png()) if own.logo else None
    is_used = own.font and own.own_texts()
    font = Attachment(f"font{load_font(own.font).suffix}", own.font.data) if own.font and is_used else None
    return {"logo": logo, "font": font}


def _recipe_on_bed(like: Request, stored: Values, printer: Values) -> Recipe:
    bed = {name: printer[name] for name in _BED_SETTINGS}
    return Recipe(like.game.name, resolved={**stored, **bed})


def _on_the_smallest_bed(own: Request, keys: Values, stored: Values) -> Request:
    """Return the request on the smallest common bed that gives the same parts, or else on its own."""
    for model in (known_models()[name] for name in _COMMON_MODELS):
        if all(model.settings[name] == getattr(own.settings, name) for name in _BED_SETTINGS):
            break
        if _rarity(model.printer) <= _rarity(own.settings.machine):
            with contextlib.suppress(InputError):
                on_another = resolve(_recipe_on_bed(own, stored, model.settings), keys)
                if on_another.plan.parts == own.plan.parts:
                    return on_another
    return own


def _rarity(printer: Printer) -> tuple[bool, float]:
    """Rank a printer by how few others can print its plates: those with a centre origin or a large bed."""
    return printer.origin != "corner", printer.area.width * printer.area.depth


def _usual_spares(settings: GameSettings) -> tuple[dict[str, object], list[Message]]:
    """Return the default `spare_lids`, and a notice for each that would fail on a perfect printer."""
    if not isinstance(settings, ScrewLidSettings) or settings.spare_lids:
        return {}, []
    tighter, looser = spare_clearances(settings.lid_clearance, settings.pitch, settings.layer_height)
    spares = {"share.no_tighter_spare": tighter, "share.no_looser_spare": looser}
    notices = [Message(notice) for notice, clearance in spares.items() if clearance is None]
    return {"spare_lids": tuple(each for each in spares.values() if each is not None)}, notices


def _clearances(settings: GameSettings) -> dict[str, float]:
    values = dict(settings) | settings.automatic_values()
    return {name: values[name] for name in CLEARANCES if name in values}


def _clearance_notices(special: GameSettings, usual: GameSettings, is_dropped: bool) -> list[Message]:
    """Return a notice of the clearances that differ between two settings, if any do."""
    found, expected = _clearances(special), _clearances(usual)
    differing = [name for name in found if found[name] != expected[name]]
    if not differing:
        return []
    stated = [SettingValue(name, found[name]) for name in differing]
    instead = [SettingValue(name, expected[name]) for name in differing]
    way = CombinedChanges(Change(name, found[name] if is_dropped else AUTO) for name in differing)
    notice = "share.calibration_dropped" if is_dropped else "share.calibration_kept"
    return [Message(notice, found=stated, usual=instead, way=way)]


def _printer_notices(settings: GameSettings) -> Iterator[Message]:
    process, machine = settings.process, settings.machine
    usual, generic = Process(material=settings.material), known_models()[DEFAULT_PRINTER].printer
    if process != usual:
        nozzle, layer = usual.nozzle, usual.layer_height
        yield Message("share.unusual_process", process=process.description, nozzle=nozzle, layer=layer)
    if _rarity(machine) > _rarity(generic):
        yield Message("share.unusual_bed", bed=machine.bed_description, usual=generic.bed_description)


def _artwork_notices(own: GameSettings, public: GameSettings, with_font: bool) -> Iterator[Message]:
    if own.logo:
        yield Message("share.logo_redrawn", logo=names.quote(str(own.logo)))
    if own.names:
        yield Message("share.names_published", names=list(map(names.quote, own.names)))
    if public.font and not with_font:
        yield Message("share.font_left_out", font=names.quote(str(own.font)))
    if with_font and not public.font:
        yield Message("share.no_font")
