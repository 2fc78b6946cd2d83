"""The guide to Shut the Box: the assembly steps, the rule card, the score sheet and the felt template."""

from collections.abc import Iterator

from stammtisch.base import frames
from stammtisch.base.messages import Phrasebook
from stammtisch.games.shut_the_box.board import seam_joints
from stammtisch.games.shut_the_box.dimensions import BoardSize
from stammtisch.games.shut_the_box.pads import pads_under
from stammtisch.games.shut_the_box.parts import PACKED
from stammtisch.games.shut_the_box.placed_row import rows_of
from stammtisch.games.shut_the_box.settings import Settings
from stammtisch.games.shut_the_box.split import pieces_of
from stammtisch.kit.guide import AssemblyStep, Block, Guide, Page, Passage, Sheet, SheetRow, Template, Throws

_PIPS = 6
_EXAMPLES = {2: ((2, 1), (3, 2), (5, 3)), 3: ((1, 1, 1), (2, 2, 1), (4, 3, 1))}
_GAMES_ON_A_SHEET = 3
_ROUNDS_IN_A_GAME = 5


def guide(settings: Settings) -> Guide:
    size, players = settings.board, settings.players
    lengths = sorted({row.axle_length for row in size.rows})
    figures = {"flaps": size.flaps, "dice": settings.dice_needed, "axle": lengths, "players": players}
    say = Phrasebook("shut-the-box", settings.language, **figures)
    pages = [Page(say("rules.title"), tuple(_rule_card(settings, say)))]
    if players > 1:
        pages.append(Page(say("sheet.title"), (_score_sheet(players, say),)))
    title = say("title_for_several" if players > 1 else "title")
    felt = Template(say("felt"), *size.felt[:2])
    names = dict(say.table("parts"))
    if size.piece_count > 1:
        pieces = [piece.name for piece in pieces_of(size)]
        names |= {
            "board": say("pieces"),
            **{name: say("piece", number=name.removeprefix("board-")) for name in pieces},
        }
    steps = tuple(_assembly_steps(settings, say))
    summary = " ".join(_summary_sentences(settings, say))
    short = say("summary.short_for_several" if settings.players > 1 else "summary.short")
    return Guide(
        title, names, steps, tuple(pages), (felt,), summary=summary, short_summary=short, card=pages[0]
    )


def _summary_sentences(settings: Settings, say: Phrasebook) -> Iterator[str]:
    yield say("summary.game")
    yield say("summary.several_rows" if settings.players > 1 else "summary.one_row")
    if settings.board.piece_count > 1:
        yield say("summary.pieces", count=settings.board.piece_count)
    if settings.lid:
        yield say("summary.cover")


def _assembly_steps(settings: Settings, say: Phrasebook) -> Iterator[AssemblyStep]:
    size = settings.board
    rows = rows_of(size)
    pieces = [piece.name for piece in pieces_of(size)]
    hinged = (*pieces, *(row.axle.id for row in rows), *(flap.id for row in rows for flap in row.flaps))
    with_keepers = (*hinged, *(keeper.id for row in rows for keeper in row.keepers))
    yield from _joining_steps(size, say)
    texts = [say("steps.rows" if len(rows) > 1 else "steps.flaps")]
    if any(row.size.seams for row in rows):
        texts.append(say("steps.axle_locks"))
    yield AssemblyStep(" ".join(texts), PACKED, hinged)
    yield AssemblyStep(say("steps.keepers_of_rows" if len(rows) > 1 else "steps.keepers"), shown=with_keepers)
    texts = [say("steps.felt_of_rows" if len(rows) > 1 else "steps.felt")]
    if len(pieces) > 1:
        texts.append(say("steps.felt_over_seams"))
    yield AssemblyStep(" ".join(texts), PACKED, (*with_keepers, "felt"))
    pads = [pad.id for piece in pieces_of(size) for pad in pads_under(piece)]
    yield AssemblyStep(say("steps.pads", count=len(pads)), shown=(*pieces, *pads), from_below=True)
    if settings.lid:
        yield AssemblyStep(say(f"steps.cover_{settings.style}"), PACKED, (*with_keepers, "lid"))


def _joining_steps(size: BoardSize, say: Phrasebook) -> Iterator[AssemblyStep]:
    """Yield one step for the seams that run from front to back, and one for those that run across."""
    joints = list(seam_joints(size, clearance=0))
    for kind, across in (("columns", frames.X), ("strips", frames.Y)):
        alike = [joint for joint in joints if joint.seam.across == across]
        if alike:
            texts = [say("steps.lay_out")] if alike[0] is joints[0] else []
            texts += [say(f"steps.join_{kind}"), say("steps.latch" if alike[0].detent else "steps.clasp")]
            if kind == "columns" and size.strips > 1:
                texts.append(say("steps.not_yet_across"))
            numbers = tuple({joint.seam.step for joint in alike})
            yield AssemblyStep(" ".join(texts), joining=numbers)


def _rule_card(settings: Settings, say: Phrasebook) -> Iterator[Block]:
    dice, flaps, is_alone = settings.dice_needed, settings.flaps, settings.players == 1
    fewer = [say(f"rules.fewer_{count}", most=_PIPS * count) for count in range(dice - 1, 0, -1)]
    examples = tuple(
        (throw, (str(sum(throw)), say("rules.or").join(_flap_sums(sum(throw), flaps))))
        for throw in _EXAMPLES[dice]
    )
    total = sum(range(flaps + 1))
    yield Passage("", say.each("rules.aim" if is_alone else "rules.aim_of_several"))
    if is_alone:
        yield Passage(say("rules.turn_heading"), (*say.each("rules.turn"), " ".join(fewer)))
    else:
        yield Passage(say("rules.throw_heading"), (say("rules.throw"), " ".join(fewer)))
    yield Throws(say("rules.examples_heading"), say.each("rules.examples_columns"), examples)
    if is_alone:
        yield Passage(say("rules.score_heading"), say.each("rules.score", total=total))
    else:
        yield Passage(say("rules.in_turn_heading"), say.each("rules.in_turn", total=total))
        yield Passage(say("rules.race_heading"), say.each("rules.race"))
    house = [
        *(say.each("rules.house") if flaps > _PIPS else ()),
        *(() if is_alone else [say("rules.doubling")]),
    ]
    if house:
        yield Passage(say("rules.house_heading" if len(house) == 1 else "rules.houses_heading"), tuple(house))


def _score_sheet(players: int, say: Phrasebook) -> Sheet:
    rounds = [SheetRow(say("sheet.round", number=number + 1)) for number in range(_ROUNDS_IN_A_GAME)]
    game = [*rounds, SheetRow(say("sheet.total"), say("sheet.lowest_wins"), is_total=True)]
    columns = tuple(say("sheet.player", number=number + 1) for number in range(players))
    return Sheet("", "", columns, (SheetRow(say("sheet.name")), *game * _GAMES_ON_A_SHEET))


def _flap_sums(total: int, highest: int) -> list[str]:
    """List every set of different flaps up to `highest` that adds up to `total`, each written as a sum."""
    found = [str(total)] if total <= highest else []
    for first in range(min(highest, total - 1), 0, -1):
        found += [f"{first}\u00a0+\u00a0{rest}" for rest in _flap_sums(total - first, first - 1)]
    return found
