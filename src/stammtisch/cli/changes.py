"""What a rebuild changed, in words."""

from collections.abc import Iterator, Mapping

from stammtisch.base.messages import Message
from stammtisch.base.names import printable, quote
from stammtisch.kit.folder.writing import Written
from stammtisch.kit.manifest import Inventory, Manifest
from stammtisch.settings.colours import show_colours
from stammtisch.settings.values import NONE


def changes(manifest: Manifest, written: Written) -> Iterator[Message]:
    earlier = written.earlier
    if earlier is None:
        return
    if written.saved_manifest:
        yield Message("changes.unsealed", name=written.saved_manifest)
    settings = _changed_settings(manifest, earlier.inventory)
    if settings:
        yield Message("changes.settings", changes=list(settings.values()))
    if written.removed:
        yield Message("changes.removed", names=_removed(written))
    if earlier.manifest:
        is_the_same_kit = not (settings or written.other_design)
        yield from _parts_to_print(manifest, earlier.manifest, written.digests, is_the_same_kit)
        of_seams = {seam.clearance_setting for seam in manifest.seams}
        if settings and settings.keys() == of_seams and manifest.printer == earlier.manifest.printer:
            yield Message("changes.pieces_still_fit")


def _changed_settings(manifest: Manifest, earlier: Inventory) -> dict[str, Message]:
    changed = {}
    for name, value in manifest.settings.items():
        before = earlier.settings.get(name, value)
        if before != value and name != "bed":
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
    manifest: Manifest, earlier: Manifest, digests: Mapping[str, str], is_the_same_kit: bool
) -> Iterator[Message]:
    """Where a part has changed and no setting has, a later release has improved it."""
    had = {part.name: part.quantity for part in earlier.printed_parts}
    again, more = [], []
    for part in manifest.printed_parts:
        files = filter(None, (part.stl, part.inlay))
        if part.name in had and any(earlier.files.get(name) != digests[name] for name in files):
            again.append(part.name)
        elif (added := part.quantity - had.get(part.name, 0)) > 0:
            more.append(f"{added} × {part.name}")
    if not again:
        is_replaced = more and not had.keys() <= {part.name for part in manifest.parts}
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
