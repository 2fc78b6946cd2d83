"""The names of published files. Each says what it is and how many to print, because sites drop folders."""

from stammtisch.kit.manifest import Manifest, PartEntry
from stammtisch.kit.records import Plate

MARKDOWN_LISTING_FILE = "listing.md"
HTML_LISTING_FILE = "listing.html"
SUMMARY_FILE = "summary.txt"
LICENCE_FILE = "LICENSE.txt"
ASSEMBLY_FILE = "step/assembly_not-for-printing.step"
THREAD_TEST = "thread-test"


def renamed(manifest: Manifest, prefix: str = "") -> Manifest:
    """Return the manifest with the file names under which its parts are published."""
    parts = []
    for part in manifest.parts:
        stem = prefix + stem_of(part, manifest)
        inlay = f"stl/{stem}_inlay.stl" if part.inlay else None
        parts.append(part.changed(stl=f"stl/{stem}.stl", inlay=inlay, step=f"step/{stem}.step"))
    return manifest.changed(parts=parts)


def stem_of(part: PartEntry, manifest: Manifest) -> str:
    """Return the stem of a part's file names, such as "lid_x1" or "lid_spare_looser"."""
    spare = next((each for each in manifest.spares if each.part == part.name), None)
    if spare is None:
        return f"{part.name}_x{part.quantity}"
    own = manifest.clearance_of(spare.replaces)
    if spare.clearance == own:
        return f"{part.name}_spare"
    return f"{part.name}_spare_{'looser' if spare.clearance > own else 'tighter'}"


def plate_stem(number: int, plate: Plate, manifest: Manifest) -> str:
    """Return the stem of a plate's file name, such as "plate-1-of-2_base_lid"."""
    on_it = {spot.part for spot in plate.spots}
    kinds = dict.fromkeys(part.kind for part in manifest.parts if part.name in on_it)
    return "_".join([f"plate-{number}-of-{len(manifest.plates)}", *kinds])


def published_plate_file(family: str, stem: str) -> str:
    return f"3mf/{family}/{stem}_{family}.3mf"
