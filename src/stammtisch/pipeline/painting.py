"""The guide's step for lettering that the plates leave in the colour of its part."""

from dataclasses import replace

from stammtisch.base.messages import Language, Phrasebook
from stammtisch.formats.part_lists import title_of_kind
from stammtisch.kit.assembly import APART
from stammtisch.kit.guide import AssemblyStep, Guide
from stammtisch.kit.manifest import Manifest
from stammtisch.plates.lettering import copies_to_paint


def with_painting_step(guide: Guide, manifest: Manifest, language: Language) -> Guide:
    """Add the step where it is needed. It comes early, because loose parts are the easiest to paint."""
    if not (copies := copies_to_paint(manifest)):
        return guide
    say = Phrasebook("guide", language)
    titles = {title_of_kind(manifest.part(name).kind, guide, say): None for name in manifest.parts_of(copies)}
    pose = APART if APART in manifest.poses else None
    step = AssemblyStep(say("paint", parts=list(titles)), pose, tuple(copies))
    joining = sum(bool(each.joining) for each in guide.steps)
    return replace(guide, steps=(*guide.steps[:joining], step, *guide.steps[joining:]))
