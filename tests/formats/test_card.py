"""card.pdf, read back."""

import numpy as np
import pypdfium2
import pytest
from pdfminer.high_level import extract_pages
from pdfminer.layout import LTChar, LTContainer, LTCurve, LTRect
from pypdf import PdfReader

import stammtisch
from stammtisch.games import all_games
from stammtisch.kit.guide import Passage
from stammtisch.pipeline.request import request_for
from support import CREST, HOUSE_RULES, KITS, long

MM = 72 / 25.4
LONGEST = {"language": "de", "paper": "letter", "house_rules": HOUSE_RULES, "cups": 1, "logo": CREST}
LONGEST |= {"label": "Stammtisch\nZum Löwen\nseit 1987", "style": "cup", "pattern": "plain"}


def everything_in(item):
    yield item
    for each in item if isinstance(item, LTContainer) else ():
        yield from everything_in(each)


def words_of(path):
    return "".join("".join(page.extract_text() for page in PdfReader(path).pages).split())


def assert_it_is_a_legible_card_with_all_rules(path, game, settings):
    (page,) = extract_pages(path)
    items = list(everything_in(page))
    outline = max((each for each in items if isinstance(each, LTRect)), key=lambda each: each.width)
    dashed = [each for each in items if isinstance(each, LTCurve) and (each.dashing_style or [[]])[0]]
    xs = sorted({outline.x0, outline.x1, *(each.x0 for each in dashed if each.height)})
    ys = sorted({outline.y0, outline.y1, *(each.y0 for each in dashed if each.width)})
    assert (np.diff(xs).max() <= 50 * MM, np.diff(ys).max() <= 70 * MM) == (True, True)
    assert min(outline.x0, outline.y0, page.width - outline.x1) > 10 * MM
    for char in (each for each in items if isinstance(each, LTChar) and each.y0 < outline.y1):
        assert char.size >= 6.99
        for edges, low, high in ((xs, char.x0, char.x1), (ys, char.y0, char.y1)):
            assert np.searchsorted(edges, low - MM) == np.searchsorted(edges, high + MM), "it crosses a fold"
    rules = all_games()[game].guide(request_for(game, settings).settings).pages[0]
    said = words_of(path)
    for block in rules.blocks:
        texts = (
            block.paragraphs
            if isinstance(block, Passage)
            else [cell for _, row in block.rows for cell in row]
        )
        assert [each for each in texts if "".join(each.split()) not in said] == []


@pytest.mark.parametrize("name", ["schocken", long("covered"), long("five-dice"), long("table")])
def test_the_card_is_small_and_legible_and_has_all_rules(shipped, name):
    card = shipped(name, "pdf").folder / "card.pdf"
    assert_it_is_a_legible_card_with_all_rules(card, *KITS.get(name, (name, {})))


def test_it_has_the_line_on_care_and_what_many_tables_play(shipped):
    said = words_of(shipped("schocken", "pdf").folder / "card.pdf")
    assert "Nodishwasherandnohotcar" in said
    assert "ManytablesplaySchockausastakingalldiscs" in said


@pytest.mark.long
def test_the_longest_rules_fit_one_card_under_the_crest_and_the_label(tmp_path):
    card = stammtisch.build("schocken", **LONGEST).write(tmp_path, formats=["pdf"]) / "card.pdf"
    assert_it_is_a_legible_card_with_all_rules(card, "schocken", LONGEST)
    assert "StammtischZumLöwenseit1987" in words_of(card)
    (page,) = extract_pages(card)
    outline = max(
        (each for each in everything_in(page) if isinstance(each, LTRect)), key=lambda each: each.width
    )
    pixels = np.asarray(pypdfium2.PdfDocument(card)[0].render(grayscale=True).to_pil())[::-1]
    left, bottom = round(outline.x0), round(outline.y0)
    crest = pixels[bottom + round(32 * MM) : bottom + round(56 * MM), left + 5 : left + round(46 * MM)] < 170
    assert crest.mean() > 0.1
    assert np.nonzero(crest)[1].mean() == pytest.approx(24 * MM - 5, abs=3)
