"""What a rebuild changed, in words."""

from collections.abc import Iterator

from stammtisch.base.names import quote
from stammtisch.kit.folder.writing import Written
from stammtisch.kit.manifest import Manifest


def changes(manifest: Manifest, written: Written) -> Iterator[str]:
    earlier = written.earlier
    if earlier is None:
        return
    if written.saved_manifest:
        yield f"The earlier kit.json had no seal to show edits, so it is kept as {written.saved_manifest}."
    if settings := [
        f"{name} from {quote(earlier.settings[name])} to {quote(value)}"
        for name, value in manifest.settings.items()
        if earlier.settings.get(name, value) != value and name != "bed"
    ]:
        yield f"Changed: {', '.join(settings)}."
    if written.removed:
        still_there = {name.partition("/")[0] for name in written.digests}
        tops = {name: name.partition("/")[0] for name in written.removed}
        gone = dict.fromkeys(name if top in still_there else top for name, top in tops.items())
        yield f"Removed, because this build does not make them: {', '.join(gone)}."

    had = {part.name: part.quantity for part in earlier.parts}
    again, more = [], []
    for part in manifest.parts:
        files = filter(None, (part.stl, part.inlay))
        if part.name in had and any(earlier.files.get(name) != written.digests[name] for name in files):
            again.append(part.name)
        elif (added := part.quantity - had.get(part.name, 0)) > 0:
            more.append(f"{added} × {part.name}")
    if not again:
        yield "No part changed: nothing that you have printed needs printing again."
    elif len(again) == len(manifest.parts):
        yield "Every part changed and needs printing again."
    elif len(again) == 1:
        yield f"Since the last build, only the {again[0]} needs printing again."
    else:
        yield f"Since the last build, only these need printing again: {', '.join(again)}."
    if more:
        yield f"New to print: {', '.join(more)}."
