"""Convert between the setting `colour` and the colour picker, which has one colour in each of its slots."""

from collections.abc import Mapping
from typing import NamedTuple

from stammtisch.kit.colours import Palette, Role, code_of, name_of
from stammtisch.kit.manifest import Manifest
from stammtisch.pipeline.request import Request
from stammtisch.plates.filaments import palette_for
from stammtisch.settings.values import BY_PLAYER, Colours, palette_of


class ColourSlot(NamedTuple):
    """One colour that can be picked. `player` is set only if the role has several players."""

    role: Role
    player: int | None = None


def colour_slots(named: Colours, kit: Request | None) -> dict[ColourSlot, str]:
    """Return the colour code of each slot, for the kit's roles and any others that the setting names."""
    roles = [part.role for part in kit.plan.parts] if kit else []
    lettering = [Role.LETTERING] if kit and kit.settings.inlay else []
    palette, slots = palette_of(named, roles[0] if roles else Role.BASE), {}
    if kit and not named:
        palette = palette_for(kit.settings.changed(colour={}), kit.plan)
    for role in dict.fromkeys([*roles, *map(Role, named), *lettering]):
        seats = kit.settings.seats if kit and role == BY_PLAYER else 1
        given = palette.named.get(role) or [_default_colour(role, palette)]
        for index in range(seats):
            slots[ColourSlot(role, index + 1 if seats > 1 else None)] = given[index % len(given)]
    return slots


def _default_colour(role: Role, palette: Palette) -> str:
    main = palette.of(palette.main)
    return palette.lettering_on(main, [main]) if role == Role.LETTERING else palette.of(role)


def with_colour(named: Colours, slots: Mapping[ColourSlot, str], picked: ColourSlot, colour: str) -> Colours:
    """Return the setting `colour` with one slot changed.

    The other parts are named too, or they would take the main part's colour. Lettering that was not named
    stays so, and gets a contrasting colour.
    """
    by_role: dict[str, list[str]] = {}
    for slot, code in {**slots, picked: code_of(colour)}.items():
        if slot.role != Role.LETTERING or slot == picked or slot.role in named:
            by_role.setdefault(slot.role, []).append(name_of(code))
    return {role: tuple(each) if len(set(each)) > 1 else each[0] for role, each in by_role.items()}


def inlay_colours(manifest: Manifest) -> list[str]:
    """Return the colours in which the kit's inlays print. Unless one is named, each suits its part."""
    colours = (manifest.part(copy.part).colours_of(copy) for copy in manifest.assembly)
    return list(dict.fromkeys(inlay for _, *inlays in colours for inlay in inlays))
