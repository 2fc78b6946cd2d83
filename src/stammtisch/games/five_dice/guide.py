"""The guide to five dice: how to pack the cup, the rule card and the score sheet."""

from stammtisch.base.messages import Phrasebook
from stammtisch.games.five_dice.dimensions import DICE
from stammtisch.games.five_dice.settings import Settings
from stammtisch.kit.assembly import APART
from stammtisch.kit.guide import AssemblyStep, Blank, Guide, Page, Passage, Sheet, SheetRow, Throws
from stammtisch.kit.records import die_id

_GAMES = 6
_PACE_DICE = 3
_LOWER_BOXES = {
    "three": (4, 4, 4, 2, 6),
    "four": (5, 5, 5, 5, 1),
    "full_house": (3, 3, 3, 6, 6),
    "small": (2, 3, 4, 5, 2),
    "large": (2, 3, 4, 5, 6),
    "five": (6, 6, 6, 6, 6),
    "chance": (1, 3, 4, 6, 6),
}


def guide(settings: Settings) -> Guide:
    say = Phrasebook("five-dice", settings.language)
    dice = tuple(die_id(number + 1) for number in range(DICE))
    steps = (
        AssemblyStep(say("steps.parts"), APART, ("cup", "lid", *dice)),
        AssemblyStep(say("steps.dice"), shown=("cup", *dice), from_above=True),
        AssemblyStep(say("steps.lid"), shown=("cup", "lid")),
    )
    lower = tuple((throw, say.each(f"boxes.{name}")) for name, throw in _LOWER_BOXES.items())
    card = (
        Passage("", say.each("rules.aim")),
        Passage(say("rules.turn_heading"), say.each("rules.turn")),
        Passage(say("rules.upper_heading"), say.each("rules.upper")),
        Throws(say("rules.lower_heading"), say.each("rules.lower_columns"), lower),
        Passage(say("rules.extra_heading"), say.each("rules.extra")),
    )
    pages = (
        Page(say("rules.title"), card),
        Page(say("sheet.title"), (Blank(say("sheet.name")), _score_sheet(say))),
    )
    summary, short = say("summary"), say("short_summary")
    return Guide(
        say("title"), say.table("parts"), steps, pages, summary=summary, short_summary=short, card=pages[0]
    )


def _score_sheet(say: Phrasebook) -> Sheet:
    def total(name: str, target: str = "") -> SheetRow:
        title, hint = say.each(f"sheet.{name}")
        return SheetRow(title, hint, target=target, is_total=True)

    faces = dict(enumerate(say.each("sheet.faces"), start=1))
    upper = [
        SheetRow(name, say("sheet.sum", face=name, lower=name.lower()), (face,), str(_PACE_DICE * face))
        for face, name in faces.items()
    ]
    boxes = {throw: say.each(f"boxes.{name}") for name, throw in _LOWER_BOXES.items()}
    lower = [SheetRow(title, score, throw) for throw, (title, _, score) in boxes.items()]
    rows = (
        *upper,
        total("subtotal", str(_PACE_DICE * sum(faces))),
        total("bonus"),
        total("upper"),
        *lower,
        SheetRow(say("sheet.extra"), say("sheet.extra_hint")),
        total("lower"),
        total("grand"),
    )
    games = tuple(say("sheet.game", number=number + 1) for number in range(_GAMES))
    return Sheet(say("sheet.box"), say("sheet.pace"), games, rows)
