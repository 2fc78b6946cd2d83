"""Lists, tables and paths as people type them, in files as Windows editors save them."""

import re
import shutil

import pytest

from advice import problems_of
from stammtisch.pipeline.request import request_for
from support import CREST, not_on_windows

RED_AND_NAVY = {"colour": {"lid": "red", "base": "navy"}}


@pytest.fixture
def save(tmp_path):
    (tmp_path / "bilder").mkdir()
    for name in ("wappen.svg", "neu.svg", "Übung.svg"):
        shutil.copy(CREST, tmp_path / "bilder" / name)

    def saved(lines, encoding="cp1252"):
        text = f'game = "schocken"\n{lines}\n'
        (tmp_path / "gift.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
        return tmp_path / "gift.toml"

    return saved


def read(recipe, meant):
    settings = request_for(recipe, {}).settings
    return {name: settings.logo.name if name == "logo" else getattr(settings, name) for name in meant}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_gift_reads_the_same_in_each_of_notepads_encodings(save, encoding):
    lines = """logo = '.\\bilder\\Übung.svg'\nnames = [\n\t"Jörg",\n\t"Zoë",\n]\n[colour]\nlid = "red\""""
    meant = {"logo": "Übung.svg", "names": ("Jörg", "Zoë"), "colour": {"lid": "red"}}
    assert read(save(lines, encoding), meant) == meant


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        (r"logo = 'bilder\wappen.svg'", {"logo": "wappen.svg"}),
        (r'logo = "bilder\\wappen.svg"', {"logo": "wappen.svg"}),
        (r'logo = ".\bilder\neu.svg"', {"logo": "neu.svg"}),
        (r"""logo = '"bilder\wappen.svg"' """, {"logo": "wappen.svg"}),
        ('label = ["Zum Löwen", "1984"]', {"label": "Zum Löwen\n1984"}),
        ('label = """\nZum Löwen\n1984"""', {"label": "Zum Löwen\n1984"}),
        ('colour.lid = "red"\ncolour.base = "navy"', RED_AND_NAVY),
    ],
)
def test_what_is_toml_is_read_as_it_was_meant(save, lines, meant):
    assert read(save(lines), meant) == meant


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        (r'logo = "bilder\wappen.svg"', {"logo": "wappen.svg"}),
        (r"logo = bilder\neu.svg", {"logo": "neu.svg"}),
        (r'logo = ""bilder\wappen.svg""', {"logo": "wappen.svg"}),
        (r'label = "AC\DC"', {"label": "AC\\DC"}),
    ],
)
def test_a_stray_backslash_is_refused_once_with_the_line_that_was_meant(save, lines, meant):
    (problem,) = problems_of(save(lines), {})
    mended = re.search(r"Write (.*)\.$", problem.message)[1]
    assert read(save(mended), meant) == meant


@pytest.mark.parametrize(
    "lines",
    [
        "names = Anna, Bernd",
        "names = [Anna, Bernd]  # twins",
        'names = "Anna", "Bernd"',
        "names = [„Anna“; „Bernd“]",
        'names = [\n  "Anna"\n  "Bernd"\n]',
        'names = ["Anna", "Bernd"',
        "names = O'Neill",
        "names = [1984, Anna]",
        "names = 1984, 2024",
        "spare_lids = 0,25; 0,4",
        "spare_lids = [0.2 0.25 0.35 0.4]",
        "colour = {lid = red, base = navy}",
        'colour = {"lid": "red", "base": "navy"}',
        "colour.base = #b00020",
    ],
)
def test_any_other_entry_that_is_no_toml_is_refused_once_with_its_line_and_a_sound_example(save, lines):
    (problem,) = problems_of(save(f"{lines}\ndiscs = 12"), {})
    assert problem.message.startswith("line 2: ")
    assert 'names = ["Anna", "Bernd"]' in problem.message


@pytest.mark.parametrize(
    "sound",
    [
        'names = [\n  "Anna",\n  "Bernd",\n]',
        'label = """\nZum Löwen\n1984"""',
        'colour.lid = "red"\ncolour.base = "navy"',
    ],
)
def test_an_entry_of_several_lines_is_not_blamed_for_a_mistake_below_it(save, sound):
    (problem,) = problems_of(save(f"{sound}\nclearance = 0,3"), {})
    assert problem.message.startswith(f"line {sound.count(chr(10)) + 3}: ")


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        *(
            pytest.param(f"logo = '{path}'", 'give its name alone: "wappen.svg"', marks=not_on_windows)
            for path in (r"C:\Users\Anna\Pictures\wappen.svg", r"\\nas\fotos\wappen.svg")
        ),
        (r"logo = 'bilder\wapen.svg'", "Did you mean wappen.svg?"),
        ('[colour]\nlid = "red"\nclearance = 0.35', "clearance stands below [colour]"),
        ('[colour]\nlid = "red"\n[colour]\nbase = "navy"', "[colour] is given twice"),
    ],
)
def test_other_slips_are_named(save, lines, advice):
    (problem,) = problems_of(save(lines), {})
    assert advice in problem.message


def test_names_in_one_text_get_a_notice(save):
    (notice,) = request_for(save('names = "Anna, Bernd"'), {}).notices
    assert notice.id == "notice.one_name"
