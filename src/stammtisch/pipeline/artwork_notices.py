"""Notices on how the user's logo, font and texts come out on the parts."""

from collections.abc import Iterator

from stammtisch.artwork.font import BOLD_FONT
from stammtisch.artwork.logo.source import Logo
from stammtisch.base.message_arguments import Change, PartName, SettingName
from stammtisch.base.messages import Message
from stammtisch.base.names import find, quote
from stammtisch.kit.plan import Plan
from stammtisch.printing.rules import MAX_BRIDGE
from stammtisch.settings.common import GameSettings

# The share of a logo's outlines that must be altered for a notice. Less is only the tips of its corners.
_MIN_ALTERED_SHARE = 0.015
# Another reading is suggested if it keeps this much more of the picture's edges.
_WORTH_ANOTHER_READING = 0.15


def artwork_notices(settings: GameSettings, plan: Plan) -> list[Message]:
    """Return the notices on the logo and the texts. Parts of a series share identical notices."""
    return list(dict.fromkeys([*_logo_notices(settings, plan), *_text_notices(settings, plan)]))


def _logo_notices(settings: GameSettings, plan: Plan) -> Iterator[Message]:
    if settings.logo is None and (settings.logo_on or settings.logo_invert or settings.logo_ink != "auto"):
        yield Message("notice.no_logo")
    for part in plan.parts:
        is_picked_by_itself = find(part.name, settings.logo_parts)
        shown = PartName(part.name if is_picked_by_itself else part.series or part.name)
        inscription = part.inscription
        if not (inscription and inscription.logo and (printed := inscription.printed_logo)):
            continue
        yield from inscription.logo.motif.notices
        yield from _better_readings(inscription.logo)
        pixels = inscription.logo.motif.pixels
        if inscription.layout.logo_size / pixels > settings.process.min_stroke:
            yield Message("notice.few_pixels", pixels=pixels)
        if printed.thickened + printed.dropped >= _MIN_ALTERED_SHARE:
            yield Message(
                "notice.fine_detail",
                part=shown,
                size=round(inscription.layout.logo_size),
                stroke=settings.process.min_stroke,
                thickened=round(100 * printed.thickened),
                dropped=round(100 * printed.dropped),
            )
        if printed.is_hatched:
            yield Message("notice.hatched", part=shown, bridge=MAX_BRIDGE, change=Change("inlay", True))


def _better_readings(logo: Logo) -> Iterator[Message]:
    """Yield a notice if other readings keep far more of the picture than the automatic one."""
    enough = logo.motif.lost - _WORTH_ANOTHER_READING
    if logo.ink == "auto" and enough > 0:
        ways = [Change("logo_ink", ink) for ink, motif in logo.readings().items() if motif.lost < enough]
        if ways:
            yield Message("notice.other_readings", ways=ways)


def _text_notices(settings: GameSettings, plan: Plan) -> Iterator[Message]:
    lettered = [part.inscription for part in plan.parts if part.inscription and part.inscription.text]
    for setting in (name for name in settings.own_texts() if name not in {each.setting for each in lettered}):
        yield Message("notice.no_part_for_text", setting=SettingName(setting))
    if len(settings.names) == 1 and "," in settings.names[0]:
        apart = tuple(filter(None, map(str.strip, settings.names[0].split(","))))
        yield Message("notice.one_name", name=quote(settings.names[0]), way=Change("names", apart))
    if settings.font and not settings.own_texts():
        yield Message("notice.no_text_for_font")
    if thickened := dict.fromkeys(each.setting for each in lettered if each.is_thickened):
        font, stroke = quote(str(settings.font or BOLD_FONT.stem)), settings.process.min_stroke
        affected = list(map(SettingName, thickened))
        yield Message("notice.thickened_font", font=font, stroke=stroke, settings=affected)
