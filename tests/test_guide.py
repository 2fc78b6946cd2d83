"""guide.pdf, read back."""

import tomllib

import pytest
from pypdf import PdfReader

import stammtisch
from support import AWKWARD_LABEL, PROJECT

POINTS_PER_MM = 72 / 25.4


def pages(folder):
    return [" ".join(page.extract_text().split()) for page in PdfReader(folder / "guide.pdf").pages]


@pytest.mark.parametrize(("name", "size"), [("schocken", (210, 297)), ("covered", (215.9, 279.4))])
def test_paper_and_embedded_fonts(shipped, name, size):
    for page in PdfReader(shipped(name).folder / "guide.pdf").pages:
        assert [float(side) / POINTS_PER_MM for side in page.mediabox[2:]] == pytest.approx(size, abs=0.1)
        assert all("/FontFile2" in font["/FontDescriptor"] for font in page["/Resources"]["/Font"].values())


def test_the_figures_follow_the_settings(shipped):
    printing, assembly, card = pages(shipped("spindle").folder)
    assert "3 dice of 16 mm" in printing
    assert "now 0.15 mm" in assembly
    assert "shoulder" in assembly
    assert "Penalty discs in this set: 3." in card


def test_german_has_decimal_commas_and_the_kits_own_lengths(shipped):
    kit = shipped("covered")
    assert (
        f"Filament mit 1,75 mm Durchmesser, {kit.bought('axle')['size'][2]:g} mm lang" in pages(kit.folder)[0]
    )


def test_the_label_stays_text_and_printed_dice_come_with_advice(shipped):
    text = " ".join(pages(shipped("inlaid").folder))
    assert [
        each for each in (AWKWARD_LABEL, "100 % infill", "no casino dice", "Blind") if each not in text
    ] == []


def test_the_felt_template_and_its_ruler_are_true_to_size(shipped):
    kit = shipped("shut-the-box-12")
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


def test_the_score_sheet_is_whole(shipped):
    sheet = pages(shipped("five-dice").folder)[-1]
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


@pytest.mark.parametrize(("game", "count"), [("schocken", 3), ("five-dice", 4)])
def test_nothing_spills_onto_a_further_page(tmp_path, game, count):
    longest = {"language": "de", "paper": "letter", "label": "Zum goldenen Löwen", "printer": "prusa-mini"}
    assert len(pages(stammtisch.build(game, cups=8, **longest).write(tmp_path, formats=["pdf"]))) == count


@pytest.mark.parametrize(
    "english", sorted((PROJECT / "src").rglob("en.toml")), ids=lambda path: path.parent.name
)
def test_both_languages_have_the_same_phrases(english):
    def keys(table):
        return {key: keys(value) if isinstance(value, dict) else type(value) for key, value in table.items()}

    first, second = (tomllib.loads(path.read_text("utf-8")) for path in (english, english.with_stem("de")))
    assert keys(first) == keys(second)
