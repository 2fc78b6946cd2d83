"""guide.pdf, read back."""

import re

import numpy as np
import pytest
from pdfminer.high_level import extract_pages
from pdfminer.layout import LTChar, LTContainer, LTCurve, LTImage, LTLine
from pypdf import PdfReader

import stammtisch
from stammtisch.games import Game
from stammtisch.kit.guide import Guide, Page, Passage, Sheet, SheetRow
from support import AWKWARD_LABEL, HOUSE_RULES, KITS, STANDARD, long_but

POINTS_PER_MM = 72 / 25.4


def pages(folder):
    return [" ".join(page.extract_text().split()) for page in PdfReader(folder / "guide.pdf").pages]


@pytest.mark.parametrize(("name", "size"), [("schocken", (210, 297)), ("covered", (215.9, 279.4))])
def test_paper_and_embedded_fonts(shipped, name, size):
    for page in PdfReader(shipped(name, "pdf").folder / "guide.pdf").pages:
        assert [float(side) / POINTS_PER_MM for side in page.mediabox[2:]] == pytest.approx(size, abs=0.1)
        assert all("/FontFile2" in font["/FontDescriptor"] for font in page["/Resources"]["/Font"].values())


def test_the_figures_follow_the_settings(shipped):
    printing, _, assembly, card = pages(shipped("spindle", "pdf").folder)
    assert "3 dice of 16 mm" in printing
    assert "now 0.25 mm" in assembly
    assert "shoulder" in assembly
    assert "Penalty discs in this set: 3." in card


def test_german_has_decimal_commas_and_the_kits_own_lengths(shipped):
    kit = shipped("covered", "pdf")
    assert (
        f"Filament mit 1,75 mm Durchmesser, {kit.bought('axle')['size'][2]:g} mm lang" in pages(kit.folder)[0]
    )


@pytest.mark.long
def test_only_a_kit_with_a_cover_has_a_remedy_for_one(shipped):
    assert "Achssicherung oder Abdeckung klemmt" in " ".join(pages(shipped("covered", "pdf").folder))
    without = " ".join(pages(shipped("table", "pdf").folder))
    assert ("A keeper binds" in without, "cover" in without) == (True, False)


@pytest.mark.long
def test_the_label_stays_text_and_printed_dice_come_with_advice(shipped):
    text = " ".join(pages(shipped("inlaid", "pdf").folder))
    assert [
        each
        for each in (AWKWARD_LABEL, "need no setting of their own", "not casino dice", "Blind")
        if each not in text
    ] == []


@pytest.mark.long
def test_the_felt_template_and_its_ruler_are_true_to_size(shipped):
    kit = shipped("shut-the-box-12", "pdf")
    operations = PdfReader(kit.folder / "guide.pdf").pages[-1].get_contents().operations
    (outline,) = (
        [float(side) / POINTS_PER_MM for side in values[2:]] for values, name in operations if name == b"re"
    )
    assert sorted(outline) == pytest.approx(sorted(kit.bought("felt")["size"][:2]), abs=0.01)
    ruler_end = next(values for values, name in operations if name == b"l")
    assert float(ruler_end[0]) / POINTS_PER_MM == pytest.approx(100, abs=0.01)
    assert all(list(values[:4]) == [1, 0, 0, 1] for values, name in operations if name == b"cm"), (
        "nothing is scaled"
    )


@pytest.mark.long
def test_the_cups_felt_has_a_round_template_of_its_size(shipped):
    kit = shipped("inlaid", "pdf")
    diameter = kit.bought("felt-cup-1")["size"][0]
    *_, page = extract_pages(kit.folder / "guide.pdf")
    (circle,) = (each for each in drawn(page) if type(each) is LTCurve)
    assert (circle.width, circle.height) == pytest.approx([diameter * POINTS_PER_MM] * 2, abs=0.03)
    assert f"1 × felt disc, 1 mm thick and self-adhesive, {diameter:g} mm across" in pages(kit.folder)[0]


@pytest.mark.long
def test_the_schocken_card_has_the_whole_game_and_only_the_house_rules_that_were_chosen(shipped):
    usual, at_this_house = (pages(shipped(name, "pdf").folder)[3] for name in ("schocken", "cupped"))
    for rule in ("those two play a final", "General", "As long as you have a throw left"):
        assert rule in usual
        assert rule in at_this_house
    for rule in ("Jule", "All of them", "stays under the cup"):
        assert rule not in usual
        assert rule in at_this_house
    ranks = [at_this_house.index(throw) for throw in ("Schock aus", "Jule", "Schock 6")]
    assert ranks == sorted(ranks)


@pytest.mark.long
def test_the_score_sheet_is_whole(shipped):
    sheet = pages(shipped("five-dice", "pdf").folder)[-1]
    upper = ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes", "Pace", "35 points for 63"]
    lower = [
        "Three of a kind",
        "Four of a kind",
        "Full house",
        "Small straight",
        "Large straight",
        "Five of a kind",
    ]
    rest = ["Chance", "100 points", "Name", "Game 6", "Upper total", "Lower total", "Grand total"]
    assert [each for each in upper + lower + rest if each not in sheet] == []


@pytest.mark.long
def test_the_tables_guide_joins_the_pieces_in_order_and_has_both_games_and_a_sheet(shipped):
    text = " ".join(pages(shipped("table", "pdf").folder))
    wanted = [
        "4 axles",
        "Piece 3",
        "A seam from close by",
        "slide it towards you",
        "slide it to the right",
        "Cut 4 axles",
    ]
    wanted += ["A seam binds", "The game in turn", "The race", "Player 1 Player 2 Player 3 Player 4", "Total"]
    places = [text.find(each) for each in wanted]
    assert (min(places) >= 0, places) == (True, sorted(places))
    german = " ".join(pages(shipped("latched", "pdf").folder))
    assert ("Rasten im Boden" in german, "Reihe 2" in german, "Reihe 3" in german) == (True, True, False)


def drawn(item):
    if isinstance(item, LTContainer):
        for child in item:
            yield from drawn(child)
    else:
        yield item


def ink_of(letter):
    """From a little under the baseline to the height of a small letter, which every glyph's box holds."""
    return letter.x0 + 0.3, letter.y0 + 0.2 * letter.height, letter.x1 - 0.3, letter.y0 + 0.8 * letter.height


def meets(box, others):
    others = np.reshape(others, (-1, 4))
    return ((others[:, :2] < box[2:]) & (others[:, 2:] > box[:2])).all(axis=1)


def overflows(pdf):
    """Text that crosses a rule, a picture, other text or the margin, or is shrunk past reading."""
    found = set()
    for page in extract_pages(pdf):
        items = list(drawn(page))
        letters = [each for each in items if isinstance(each, LTChar) and each.get_text().strip()]
        inks = np.array([ink_of(letter) for letter in letters])
        rules = np.array([each.bbox for each in items if isinstance(each, LTLine | LTImage)])
        margin = 15 * POINTS_PER_MM
        for letter, ink in zip(letters, inks, strict=True):
            faults = {
                "crosses a rule or a picture": meets(ink, rules).any(),
                "runs into other text": meets(ink, inks).sum() > 1,
                "leaves the margin": not margin - 1 < ink[0] < ink[2] < page.width - margin + 1,
                "is too small": letter.size < 6,
            }
            found |= {f"page {page.pageid}: text {fault}" for fault, is_so in faults.items() if is_so}
    return sorted(found)


@pytest.mark.parametrize("name", long_but([*STANDARD, "five-dice", "calibration", *KITS], "covered"))
def test_all_text_stays_in_its_box(shipped, name):
    assert overflows(shipped(name, "pdf").folder / "guide.pdf") == []


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "settings", "count"),
    [
        ("schocken", {"marked": 4, "style": "cup", "house_rules": HOUSE_RULES}, 6),
        ("five-dice", {}, 7),
        ("shut-the-box", {"flaps": 12, "lid": True, "print_dice": True}, 7),
        ("calibration", {}, 5),
    ],
)
def test_the_longest_guides_stay_in_their_boxes_and_on_their_pages(tmp_path, game, settings, count):
    longest = {"language": "de", "paper": "letter", "label": "Zum Löwen", "printer": "prusa-mini", "cups": 8}
    folder = stammtisch.build(game, **longest, **settings).write(tmp_path, formats=["pdf"])
    assert (len(pages(folder)), overflows(folder / "guide.pdf")) == (count, [])


@pytest.mark.long
@pytest.mark.parametrize(
    ("block", "expected"),
    [
        (
            Sheet("", "", ("1",), (SheetRow("Ones", "a hint that runs on " * 9), SheetRow("Twos"))),
            "crosses a rule",
        ),
        (Passage("", ("a paragraph that runs on " * 600,)), "is too small"),
    ],
)
def test_text_that_overflows_is_seen(tmp_path, monkeypatch, block, expected):
    monkeypatch.setattr(Game, "guide", lambda *_: Guide("Planted", pages=(Page("Sheet", (block,)),)))
    folder = stammtisch.build("schocken", discs=2).write(tmp_path, formats=["pdf"])
    assert expected in " ".join(overflows(folder / "guide.pdf"))


@pytest.mark.parametrize("name", long_but(["schocken", "covered", "table"], "schocken"))
def test_no_page_is_nearly_empty(shipped, name):
    for page in extract_pages(shipped(name, "pdf").folder / "guide.pdf"):
        above_the_footer = [each.y0 for each in page if each.y0 > 14 * POINTS_PER_MM]
        assert min(above_the_footer) < 0.6 * page.height, page.pageid


def test_the_maps_name_every_part(shipped):
    plates = pages(shipped("schocken", "pdf").folder)[1]
    on_the_maps = re.sub(r"Plate \d: .*?\.", "", plates.partition("Putting it together")[0])
    assert [on_the_maps.count(name) for name in ("Base", "Lid", "Disc", "Marked disc")] == [1, 1, 13, 1]
