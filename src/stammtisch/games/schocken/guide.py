"""Assembly and the rule card of Schocken."""

from stammtisch.games.schocken.settings import Settings
from stammtisch.toolkit import APART, AssemblyStep, Block, Guide, Page, Passage, Phrases, Throws

_RANKING = {
    "schock_aus": (1, 1, 1),
    "schock_six": (6, 1, 1),
    "schock_two": (2, 1, 1),
    "bock": (4, 4, 4),
    "street": (5, 4, 3),
    "number": (5, 4, 2),
}
_MARKERS_FOR_THIRDS = 4


def guide(settings: Settings) -> Guide:
    plain = settings.discs - settings.marked
    say = Phrases("schocken", settings.language, plain=plain, cups=settings.cups)
    dice = tuple(f"die-{number + 1}" for number in range(settings.base.dice))
    discs = (
        *(f"disc-{n + 1}" for n in range(plain)),
        *(f"disc-marked-{n + 1}" for n in range(settings.marked)),
    )
    steps = (
        AssemblyStep(say("steps.parts"), APART, ("base", "lid", *discs, *dice)),
        *([AssemblyStep(say("steps.dice"), shown=("base", *dice), from_above=True)] if dice else []),
        AssemblyStep(say("steps.discs"), shown=("base", *discs, *dice)),
        AssemblyStep(say(f"steps.lid_{settings.style}"), shown=("base", "lid", *discs, *dice)),
    )
    ending = [say("rules.half" if settings.marked else "rules.half_unmarked")]
    ending += [say("rules.thirds" if settings.marked >= _MARKERS_FOR_THIRDS else "rules.thirds_by_heart")]
    card: tuple[Block, ...] = (
        Passage("", say.each("rules.aim")),
        Passage(say("rules.round_heading"), say.each("rules.round")),
        Throws(
            say("rules.ranking_heading"),
            say.each("rules.ranking_columns"),
            tuple((throw, say.each(f"ranking.{name}")) for name, throw in _RANKING.items()),
        ),
        Passage("", say.each("rules.ties")),
        Passage(say("rules.game_heading"), (*say.each("rules.phases"), " ".join(ending))),
        *([Passage(say("rules.blind_heading"), say.each("rules.blind"))] if settings.cups else []),
    )
    return Guide("Schocken", say.table("parts"), steps, (Page(say("rules.title"), card),))
