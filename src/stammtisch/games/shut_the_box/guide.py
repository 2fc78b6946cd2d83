"""Assembly, the rule card and the felt template of Shut the Box."""

from stammtisch.games.shut_the_box.plan import PACKED
from stammtisch.games.shut_the_box.settings import Settings
from stammtisch.toolkit import AssemblyStep, Block, Guide, Page, Passage, Phrases, Template, Throws

_PIPS = 6
_EXAMPLES = {2: ((2, 1), (3, 2), (5, 3)), 3: ((1, 1, 1), (2, 2, 1), (4, 3, 1))}


def guide(settings: Settings) -> Guide:
    size, dice = settings.board, settings.dice_needed
    say = Phrases("shut-the-box", settings.language, flaps=size.flaps, dice=dice, axle=size.axle_length)
    flaps = tuple(f"flap-{number + 1}" for number in range(size.flaps))
    hinged = ("board", "axle", *flaps)
    keepers = ("keeper-1", "keeper-2")
    steps = (
        AssemblyStep(say("steps.flaps"), PACKED, hinged),
        AssemblyStep(say("steps.keepers"), shown=(*hinged, *keepers)),
        AssemblyStep(say("steps.felt"), PACKED, (*hinged, *keepers, "felt")),
        *(
            [AssemblyStep(say(f"steps.cover_{settings.style}"), PACKED, (*hinged, *keepers, "lid"))]
            if settings.lid
            else []
        ),
    )
    fewer = [say(f"rules.fewer_{count}", most=_PIPS * count) for count in range(dice - 1, 0, -1)]
    examples = tuple(
        (throw, (str(sum(throw)), say("rules.or").join(_choices(sum(throw), size.flaps))))
        for throw in _EXAMPLES[dice]
    )
    card: tuple[Block, ...] = (
        Passage("", say.each("rules.aim")),
        Passage(say("rules.turn_heading"), (*say.each("rules.turn"), " ".join(fewer))),
        Throws(say("rules.examples_heading"), say.each("rules.examples_columns"), examples),
        Passage(say("rules.score_heading"), say.each("rules.score", total=sum(range(size.flaps + 1)))),
        *([Passage(say("rules.house_heading"), say.each("rules.house"))] if size.flaps > _PIPS else []),
    )
    felt = Template(say("felt"), *size.felt[:2])
    return Guide(say("title"), say.table("parts"), steps, (Page(say("rules.title"), card),), (felt,))


def _choices(total: int, highest: int) -> list[str]:
    """Every set of different flaps up to `highest` that adds up to `total`."""
    found = [str(total)] if total <= highest else []
    for first in range(min(highest, total - 1), 0, -1):
        found += [f"{first}\u00a0+\u00a0{rest}" for rest in _choices(total - first, first - 1)]
    return found
