"""What a rebuild changed, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from stammtisch.base.messages import Message
from stammtisch.base.names import printable, quote
from stammtisch.folder.writing import Written
from stammtisch.kit.manifest import Inventory, Manifest
from stammtisch.settings.colours import show_colours
from stammtisch.settings.common import GameSettings
from stammtisch.settings.values import NONE

_FILE_SETTINGS = GameSettings.of_kind("file")


class Reprint(NamedTuple):
    """The parts that differ from the earlier kit's, and how many more there are of the others."""

    again: list[str]
    more: dict[str, int]

    @property
    def parts(self) -> set[str]:
        return {*self.again, *self.more}


def reprint(manifest: Manifest, written: Written) -> Reprint | None:
    """Compare a kit with the one that it replaced. Return None if there was none of the same game."""
    earlier = written.earlier and written.earlier.manifest
    if not earlier or earlier.game != manifest.game:
        return None
    had = {part.name: part.quantity for part in earlier.printed_parts}
    again, more = [], {}
    for part in manifest.printed_parts:
        files = filter(None, (part.stl, part.inlay))
        if part.name in had and any(earlier.files.get(name) != written.digests[name] for name in files):
            again.append(part.name)
        elif (added := part.quantity - had.get(part.name, 0)) > 0:
            more[part.name] = added
    return Reprint(again, more)


def changes(manifest: Manifest, written: Written) -> Iterator[Message]:
    earlier = written.earlier
    if earlier is None:
        return
    if written.saved_manifest:
        yield Message("changes.unsealed", name=written.saved_manifest)
    settings = _changed_settings(manifest, earlier.inventory, written)
    if settings:
        yield Message("changes.settings", changes=list(settings.values()))
    if written.removed:
        yield Message("changes.removed", names=_removed(written))
    if earlier.manifest and (parts := reprint(manifest, written)):
        automatic = {j.clearance_setting for j in manifest.joints if j.automatic}
        is_the_same_kit = settings.keys() <= automatic and not written.other_design
        yield from _parts_to_print(manifest, earlier.manifest, parts, is_the_same_kit)
        of_seams = {joint.clearance_setting for joint in manifest.joints if joint.joining_step}
        if settings and settings.keys() == of_seams and manifest.printer == earlier.manifest.printer:
            yield Message("changes.pieces_still_fit")


def _changed_settings(manifest: Manifest, earlier: Inventory, written: Written) -> dict[str, Message]:
    changed = {}
    # Another printer's bed goes without saying.
    has_the_same_printer = earlier.settings.get("printer") == manifest.settings["printer"]
    for name, value in manifest.settings.items():
        before = earlier.settings.get(name, value)
        if name in _FILE_SETTINGS and value and before == value:
            if earlier.files.get(value) != written.digests[value]:
                changed[name] = Message("changes.file", name=name, file=value)
        elif before != value and (name != "bed" or has_the_same_printer):
            changed[name] = Message("changes.setting", name=name, before=_shown(before), after=_shown(value))
    return changed


def _shown(value: object) -> str:
    return printable(show_colours(value) or NONE) if isinstance(value, dict) else quote(value)


def _removed(written: Written) -> list[str]:
    """A folder that has gone stands for all of its files."""
    still_there = {name.partition("/")[0] for name in written.digests}
    tops = {name: name.partition("/")[0] for name in written.removed}
    return list(dict.fromkeys(name if top in still_there else top for name, top in tops.items()))


def _parts_to_print(
    manifest: Manifest, earlier: Manifest, parts: Reprint, is_the_same_kit: bool
) -> Iterator[Message]:
    """Where a part has changed and no setting but an automatic clearance has, it is an improvement."""
    had = {part.name for part in earlier.printed_parts}
    again, more = parts.again, [f"{count} × {name}" for name, count in parts.more.items()]
    if not again:
        is_replaced = more and not had <= {part.name for part in manifest.parts}
        if not is_replaced:
            yield Message("changes.no_part")
    elif is_the_same_kit:
        yield Message("changes.improved")
    elif len(again) == len(manifest.printed_parts):
        yield Message("changes.every_part")
    elif len(again) == 1:
        yield Message("changes.one_part", part=again[0])
    else:
        yield Message("changes.some_parts", parts=again)
    if more:
        yield Message("changes.added", parts=more)
