"""The guide to Schocken: the assembly steps and the rule card."""

from stammtisch.base.messages import Phrasebook
from stammtisch.games.schocken.plan import disc_ids
from stammtisch.games.schocken.settings import HouseRule, Settings
from stammtisch.kit.assembly import APART
from stammtisch.kit.guide import AssemblyStep, Block, Guide, Page, Passage, Throws
from stammtisch.kit.records import die_id

_RANKING = {
    "schock_aus": (1, 1, 1),
    "jule": (4, 2, 1),
    "schock_six": (6, 1, 1),
    "schock_two": (2, 1, 1),
    "general": (4, 4, 4),
    "street": (5, 4, 3),
    "number": (5, 4, 2),
}
_MARKERS_FOR_THIRDS = 4


def guide(settings: Settings) -> Guide:
    plain, marked = disc_ids(settings)
    mark = settings.mark.replace("\n", " ")
    say = Phrasebook(
        "schocken", settings.language, plain=len(plain), cups=settings.cups_to_throw_with, mark=mark
    )
    dice = tuple(die_id(number + 1) for number in range(settings.base.dice))
    discs = (*plain, *marked)
    into_the_bays = f"steps.dice_{settings.style}"
    steps = (
        AssemblyStep(say("steps.parts"), APART, ("base", "lid", *discs, *dice)),
        *([AssemblyStep(say(into_the_bays), shown=("base", *dice), from_above=True)] if dice else []),
        AssemblyStep(say("steps.discs"), shown=("base", *discs, *dice)),
        AssemblyStep(say(f"steps.lid_{settings.style}"), shown=("base", "lid", *discs, *dice)),
        *([AssemblyStep(say("steps.cups"))] if settings.style == "caddy" else []),
    )
    ending = [say("rules.half" if settings.marked and mark else "rules.half_unmarked")]
    ending += [say("rules.final")]
    ending += [say("rules.thirds" if settings.marked >= _MARKERS_FOR_THIRDS else "rules.thirds_by_heart")]
    covered = [say("rules.covered")] if "last-throw-covered" in settings.house_rules else []
    takes_all = (
        "rules.takes_all_here" if "schock-aus-takes-all" in settings.house_rules else "rules.takes_all"
    )
    card: tuple[Block, ...] = (
        Passage("", say.each("rules.aim")),
        Passage(say("rules.round_heading"), (*say.each("rules.round"), *covered)),
        _ranking_table(say, settings.house_rules),
        Passage("", (say(takes_all), *say.each("rules.ties"))),
        Passage(say("rules.game_heading"), (*say.each("rules.phases"), " ".join(ending))),
        *([Passage(say("rules.blind_heading"), say.each("rules.blind"))] if settings.extra_cups else []),
    )
    names = say.table("parts") | ({"lid": say("cup_lid")} if settings.style == "cup" else {})
    if settings.style == "caddy":
        names["base"] = say("caddy")
    if mark:
        names["disc-marked"] = say("disc_with_mark")
    summary = [say("summary.game"), say(f"summary.{settings.style}", discs=settings.discs)]
    summary += [say("summary.dice")] if dice else []
    pages = (Page(say("rules.title"), card),)
    short = say("summary.short")
    return Guide(
        "Schocken", names, steps, pages, summary=" ".join(summary), short_summary=short, card=pages[0]
    )


def _ranking_table(say: Phrasebook, house_rules: tuple[HouseRule, ...]) -> Throws:
    entries = {name: name for name in _RANKING}
    if "jule" not in house_rules:
        del entries["jule"]
    if "schock-aus-takes-all" in house_rules:
        entries["schock_aus"] = "schock_aus_takes_all"
    rows = tuple((_RANKING[name], say.each(f"ranking.{entry}")) for name, entry in entries.items())
    return Throws(say("rules.ranking_heading"), say.each("rules.ranking_columns"), rows)
