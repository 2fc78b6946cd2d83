"""How the page words a message, and that it has words for everything."""

import re

import pytest

from browsing import BrowserTab
from stammtisch import InputError
from stammtisch.base.message_arguments import Change, PartName
from stammtisch.base.messages import Message, catalogue, is_in_catalogue, templates_for
from stammtisch.games import all_games
from stammtisch.kit.colours import Role
from stammtisch.kit.findings import Report, fails, warns
from stammtisch.plates.descriptions import counted
from stammtisch.settings.profiles import profile_folder
from stammtisch.studio.state.design import field_of
from stammtisch.studio.words import Wording, preferred_language, titles_in_catalogues
from support import PROJECT

STUDIO = "".join(path.read_text("utf-8") for path in (PROJECT / "src/stammtisch/studio").rglob("*.py"))


def refusal(language, **query):
    design = BrowserTab(**query).workspace.form
    with pytest.raises(InputError) as caught:
        design.request()
    (problem,) = caught.value.problems
    return (
        design,
        problem,
        Wording(language, design.declarations, titles_in_catalogues(design.game, language)).problem(problem),
    )


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("en-GB,de;q=0.9", "en"),
        ("fr, DE;q=0.5", "de"),
        ("fr", "en"),
        ("", "en"),
    ],
)
def test_the_language_follows_the_browser(header, language):
    assert preferred_language(header) == language


@pytest.mark.parametrize("game", all_games())
def test_every_setting_has_its_words_in_the_catalogues(game):
    for declared in all_games()[game].settings.declarations().values():
        choices = [declared.title_of(each) for each in declared.choices if not each.isdigit()]
        assert all(isinstance(each, Message) for each in (declared.title, declared.help, *choices)), (
            declared.name
        )
    assert is_in_catalogue(f"studio.games.{game}")
    assert is_in_catalogue(f"studio.about.{game}")


def test_every_phrase_that_the_page_asks_for_is_listed():
    keys = re.findall(r'\bsay\(\s*"([\w.-]+)"', STUDIO)
    assert len(keys) > 50
    assert [key for key in keys if not is_in_catalogue(f"studio.{key}")] == []
    assert set(Role) <= titles_in_catalogues("schocken", "de").keys()


def test_what_is_said_instead_replaces_a_message_and_needs_no_more_than_it():
    def placeholders(id):
        return set(re.findall(r"{(\w+)", " ".join(templates_for(id, "en"))))

    for table, entries in catalogue("en")["studio"]["instead"].items():
        for id in (f"{table}.{key}" for key in entries):
            assert placeholders(f"studio.instead.{id}") <= placeholders(id)


def test_a_refusal_calls_settings_as_their_fields_do():
    _, _, said = refusal("de", layer_height="0,4")
    assert said.text.startswith("Schichthöhe = 0,4 ist zu dick")
    assert said.text.endswith("Versuche Schichthöhe = 0,2 oder Düse = 0,5.")


@pytest.mark.parametrize(
    "query",
    [
        {"layer_height": "0,4"},
        {"game": "calibration", "hinge_from": "0,55"},
        {"game": "shut-the-box", "style": "case", "bed": "120x120x90"},
        {"mark": "Anna, Ben"},
        {"discs": "2", "marked": "3"},
        {"nozzle": "0.8", "layer_height": "0.4", "disc_diameter": "36", "dice": "0"},
        {"inlay": "true", "filaments": "1"},
        {"names": "Anna\n" + "W" * 60},
        {"game": "shut-the-box", "players": "2", "colour": "flap=red,blue,green"},
        {"game": "shut-the-box", "players": "2", "style": "case"},
        {"game": "shut-the-box", "flap_width": "30", "lid": "true"},
    ],
)
def test_each_piece_of_advice_works_as_a_button(query):
    _, _, said = refusal("de", **query)
    assert said.suggestions
    for _, texts in said.suggestions:
        design = BrowserTab(**query | texts).workspace.form
        assert design.request()


def test_changes_that_go_together_share_a_button():
    _, _, said = refusal("de", nozzle="0.8", layer_height="0.4", disc_diameter="36", dice="0")
    assert said.text.endswith("oder Düse = 0,4, Schichthöhe = 0,2.")
    assert said.suggestions[-1].texts == {"nozzle": "0,4", "layer_height": "0,2"}


def test_a_button_gives_a_text_as_it_is_typed():
    _, problem, said = refusal(
        "en", label='"Zum Löwen" Stammtisch der alten Herren von Oberammergau und Umgebung'
    )
    assert r'as in label = "\"Zum Löwen\" Stammtisch"' in problem.message
    assert said.suggestions[0].texts == {"label": '"Zum Löwen" Stammtisch'}


def test_a_finding_calls_parts_and_settings_as_the_page_does():
    wording = Wording(
        "de", all_games()["shut-the-box"].settings.declarations(), titles_in_catalogues("shut-the-box", "de")
    )
    change = Change("hinge_clearance", 0.25)
    binds = Report("printed play", "flap-3-player-2").fault(
        "axle hole", warns("wider_hole", play=0, more_clearance=change)
    )
    said = wording.render(binds.detail)
    assert "Loch in „Klappe 3 von Spieler 2“ " in said.text
    assert said.suggestions == [("Scharnierspiel = 0,25", {"hinge_clearance": "0,25"})]
    apart = fails(
        "comes_apart", pieces=["board-1", "board-2"], direction=(0, 0, 1), setting="slide_clearance"
    )
    text = wording.of(Report("seam", "board-1").fault("held", apart).detail)
    assert "board" not in text
    assert "slide_clearance" not in text


def test_advice_on_one_name_of_a_list_keeps_the_others():
    ((_, texts),) = refusal("en", names="Anna\n" + "W" * 60)[2].suggestions
    assert re.fullmatch("Anna\nW+", texts["names"])


def test_a_plate_names_its_parts_in_the_pages_language():
    flaps = Message("listing.range", first=PartName("flap-1"), last=PartName("flap-9"))
    parts = [PartName("base"), counted(PartName("die"), 6), flaps, PartName("coaster")]
    line = Wording("de", titles=titles_in_catalogues("schocken", "de")).of(
        Message("plates.line", number=1, parts=parts, filaments=[], time="1 h")
    )
    assert line.startswith("Platte 1: Unterteil, 6 × Würfel, Klappe 1 bis Klappe 9, coaster.")


def test_a_users_text_is_never_taken_for_a_setting():
    label = '酒" layer_height = 0.3 {x}'
    _, _, said = refusal("de", label=label)
    assert said.text.startswith(f'Aufschrift = "{label}"')
    assert said.suggestions == []


def test_a_broken_profile_is_named_at_the_printer_with_its_keys_as_they_stand():
    profile_folder().mkdir(parents=True)
    (profile_folder() / "Keller.toml").write_text("layer_height = 9")
    _, problem, said = refusal("de", printer="Keller")
    assert field_of(problem) == "printer"
    assert said.text.startswith(f"{profile_folder() / 'Keller.toml'}: layer_height = 9 liegt außerhalb")
