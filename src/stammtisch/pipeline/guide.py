"""Compose a kit's guide: the game's own, and what any game may add to it."""

from dataclasses import replace

from stammtisch.base.messages import Language, Phrasebook
from stammtisch.cad.cup_sizes import DICE_CUP
from stammtisch.formats.part_lists import title_of_kind
from stammtisch.kit.assembly import APART
from stammtisch.kit.guide import AssemblyStep, Guide, Template
from stammtisch.kit.manifest import Manifest
from stammtisch.pipeline.request import Request
from stammtisch.plates.lettering import copies_to_paint
from stammtisch.settings.common import NAMED_CUP, GameSettings


def guide_for(request: Request, manifest: Manifest, in_studio: bool = False) -> Guide:
    """Return a kit's guide. That for the studio names the page's fields instead of commands."""
    game, settings = request.game, request.settings
    plain = Guide(title=game.name.replace("-", " ").capitalize(), summary=game.summary)
    guide = game.guide(settings) or plain
    if in_studio and guide.for_the_studio:
        guide = guide.for_the_studio
    return _with_painting_step(_with_extra_cups(guide, settings), manifest, settings.language)


def _with_extra_cups(guide: Guide, settings: GameSettings) -> Guide:
    if not settings.extra_cups:
        return guide
    say, diameter = Phrasebook("guide", settings.language), DICE_CUP.felt_diameter
    felt = Template(say("template.cup_felt"), diameter, diameter, is_round=True)
    names = [name.replace("\n", " ") for name in settings.names]
    part_names = {**guide.part_names, NAMED_CUP: say("named_cups", names=names)}
    for number, name in enumerate(names, start=1):
        part_names[f"{NAMED_CUP}-{number}"] = say("named_cups", names=[name])
    return replace(guide, templates=(*guide.templates, felt), part_names=part_names)


def _with_painting_step(guide: Guide, manifest: Manifest, language: Language) -> Guide:
    """Add a step for lettering that the plates leave plain. It comes early, while the parts are loose."""
    if not (copies := copies_to_paint(manifest)):
        return guide
    say = Phrasebook("guide", language)
    titles = {title_of_kind(manifest.part(name).kind, guide, say): None for name in manifest.parts_of(copies)}
    pose = APART if APART in manifest.poses else None
    step = AssemblyStep(say("paint", parts=list(titles)), pose, tuple(copies))
    joining = sum(bool(each.joining) for each in guide.steps)
    return replace(guide, steps=(*guide.steps[:joining], step, *guide.steps[joining:]))
