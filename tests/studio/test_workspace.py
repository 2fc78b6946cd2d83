"""What carries over between games, recipes, tabs and the entries of the browser's history."""

import random

import pytest

from browsing import BrowserTab
from stammtisch import InputError
from stammtisch.base.files import Attachment
from stammtisch.games import all_games
from stammtisch.pipeline.request import request_for
from stammtisch.settings.profiles import CLEARANCES, save_profile
from stammtisch.studio.state.addresses import address_of
from stammtisch.studio.state.design import OF_THE_GUIDE, SETUP
from stammtisch.studio.state.loading import ready_made_design, ready_made_names

# As `build` writes it for a large printer whose owner has calibrated it.
OF_A_FRIEND = """recipe_format = 3
game = "shut-the-box"
flaps = 12
printer = "Keller"
[resolved]
printer = "Keller"
bed = [300, 300, 250]
excluded = [[0, 0, 18, 28]]
hinge_clearance = 0.42
layer_height = 0.28
"""
LOGO, OTHER_LOGO, FONT = (
    Attachment("logo.svg", b"one"),
    Attachment("logo.svg", b"two"),
    Attachment("a.ttf", b"f"),
)


def tab_with(printer, **query):
    tab = BrowserTab(**query or {"game": "schocken"})
    tab.workspace.choose_printer(printer)
    return tab


def settings_in(tab):
    return tab.workspace.form.request().settings


class TestThePrinter:
    def test_a_recipes_bed_is_only_offered_and_choosing_the_printer_again_drops_it(self):
        tab = tab_with("bambu-a1-mini")
        tab.open_recipe("game = 'shut-the-box'\nflaps = 12\nbed = '350x350x350'")
        assert tab.values["bed"] == (180, 180, 180)
        tab.workspace.take_offer()
        assert tab.changes == {"bed": ((180, 180, 180), (350, 350, 350)), "flap_width": (10.3, 18)}
        tab.workspace.choose_printer("bambu-a1-mini")
        assert settings_in(tab) == request_for("shut-the-box-12", {"printer": "bambu-a1-mini"}).settings

    def test_what_is_opened_on_the_start_page_gets_the_users_calibration(self):
        save_profile("Mine", {"like": "prusa-mini", "clearance": 0.35})
        tab = tab_with("Mine")
        for open_something in (
            lambda: tab.open_recipe("game = 'schocken'"),
            lambda: tab.workspace.open_editor(),
        ):
            tab.load("/")
            open_something()
            assert (settings_in(tab).printer, settings_in(tab).clearance) == ("Mine", 0.35)
            assert "printer=Mine" in tab.address

    def test_a_smaller_printer_is_announced_with_the_flaps_that_it_narrows(self):
        tab = tab_with("prusa-xl", game="shut-the-box", flaps="12")
        tab.workspace.choose_printer("bambu-a1-mini")
        assert tab.changes == {"bed": ((360, 360, 360), (180, 180, 180)), "flap_width": (18, 10.3)}

    @pytest.mark.parametrize("is_chosen", [True, False])
    def test_a_recipes_profile_is_never_mixed_with_a_saved_one_of_its_name(self, is_chosen):
        save_profile("Keller", {"like": "prusa-xl", "slide_clearance": 0.2})
        tab = tab_with("Keller") if is_chosen else BrowserTab()
        tab.open_recipe(OF_A_FRIEND)
        wanted = ("bed", "excluded", "hinge_clearance", "slide_clearance", "layer_height")
        assert [getattr(settings_in(tab), name) for name in wanted] == [(360, 360, 360), (), None, 0.2, 0.2]
        tab.workspace.take_offer()
        tab.reload()
        theirs = [(300, 300, 250), ((0, 0, 18, 28),), 0.44, None, 0.28]  # 0.42 is raised for its layers.
        assert [getattr(settings_in(tab), name) for name in wanted] == theirs

    def test_a_user_without_a_printer_borrows_the_recipes_until_they_choose_one(self):
        tab = BrowserTab()
        tab.open_recipe(OF_A_FRIEND)
        assert (tab.values["bed"], tab.user.setup) == ((300, 300, 250), {})
        tab.workspace.choose_printer("bambu-a1-mini")
        assert settings_in(tab) == request_for("shut-the-box-12", {"printer": "bambu-a1-mini"}).settings
        assert {"bed", "hinge_clearance", "layer_height"} <= tab.changes.keys()

    def test_a_built_recipe_keeps_its_sizes_on_another_printer(self):
        tab = tab_with("prusa-xl")
        tab.open_recipe(request_for("shut-the-box-12", {"printer": "prusa-mini"}).recipe_text)
        assert (tab.values["printer"], tab.values["flap_width"]) == ("prusa-xl", 10.3)
        assert "flap_width = 10.3" in str(tab.workspace.notes[1])

    @pytest.mark.parametrize(("printer", "clearance"), [("prusa-mini", 0.6), ("prusa-xl", 0.5)])
    def test_a_recipes_clearance_applies_only_on_its_own_printer(self, printer, clearance):
        tab = tab_with(printer)
        tab.open_recipe(request_for("schocken", {"printer": "prusa-mini", "clearance": 0.6}).recipe_text)
        assert tab.values["clearance"] == clearance

    def test_a_recipe_for_an_unknown_printer_loads_and_another_can_be_chosen(self):
        tab = BrowserTab()
        tab.open_recipe("game = 'schocken'\ndiscs = 5\nprinter = 'Keller'")
        with pytest.raises(InputError, match="Keller"):
            settings_in(tab)
        tab.workspace.choose_printer("generic")
        assert settings_in(tab).discs == 5

    def test_a_typed_address_borrows_its_printer_and_a_bookmark_follows_the_user(self):
        tab = tab_with("prusa-mini")
        bookmark = tab.address
        tab.workspace.choose_printer("prusa-xl")
        assert BrowserTab.at(bookmark).values["printer"] == "prusa-mini"
        assert BrowserTab.at(bookmark, tab.user).values["printer"] == "prusa-xl"
        assert BrowserTab(tab.user, printer="prusa-mini").values["printer"] == "prusa-mini"
        assert tab.user.setup == {"printer": "prusa-xl"}

    def test_another_tab_follows_and_says_so(self):
        tab = tab_with("prusa-mini")
        BrowserTab(tab.user, game="five-dice").workspace.choose_printer("prusa-xl")
        assert tab.changes["printer"] == ("prusa-mini", "prusa-xl")
        tab.type(clearance="0.6")
        save_profile("Keller", {"clearance": 0.4})
        BrowserTab(tab.user, game="five-dice").workspace.choose_printer("Keller")
        assert tab.changes["clearance"] == (0.6, 0.4)


class TestTheHistory:
    def test_back_keeps_the_printer_and_a_label_that_was_typed_since(self):
        tab = BrowserTab(game="schocken")
        tab.workspace.switch_game("shut-the-box")
        tab.workspace.choose_printer("prusa-mini")
        tab.type(label="Uwe")
        tab.travel(-1)
        assert tab.changes == {"label": ("", "Uwe")}
        assert (tab.workspace.form.game, tab.values["printer"], tab.values["label"]) == (
            "schocken",
            "prusa-mini",
            "Uwe",
        )

    @pytest.mark.parametrize("reloads", [False, True])
    def test_back_and_forward_bring_each_entrys_own_crest_and_font(self, reloads):
        tab = BrowserTab(game="schocken")
        tab.type(logo=LOGO, font=FONT)
        tab.workspace.switch_game("five-dice")
        tab.type(logo=OTHER_LOGO, font="")
        for steps, files in ((-1, (LOGO, FONT)), (1, (OTHER_LOGO, None))):
            tab.travel(steps)
            if reloads:
                tab.reload()
            assert (tab.values["logo"], tab.values["font"]) == files

    def test_a_recipe_leaves_the_other_games_alone_and_back_undoes_it(self):
        tab = BrowserTab(game="schocken")
        tab.type(label="Uwe", names="Anna")
        tab.open_recipe("game = 'five-dice'\nlabel = 'Eva'")
        tab.workspace.switch_game("schocken")
        assert (tab.values["label"], tab.values["names"]) == ("Uwe", ("Anna",))
        tab.open_recipe("game = 'schocken'\ndiscs = 5")
        assert tab.changes == {
            "label": ("Uwe", ""),
            "names": (("Anna",), ()),
            "discs": (14, 5),
            "print_dice": (True, False),
        }
        tab.travel(-1)
        assert (tab.values["label"], tab.values["discs"]) == ("Uwe", 14)

    def test_a_recipe_does_not_take_an_earlier_upload_of_the_name(self):
        tab = BrowserTab(game="schocken")
        tab.type(logo=LOGO)
        tab.open_recipe("game = 'schocken'\nlogo = 'logo.svg'")
        tab.reload()
        with pytest.raises(InputError, match="has not been uploaded"):
            settings_in(tab)

    def test_an_own_logo_is_not_replaced_by_a_shipped_one_of_its_name(self):
        tab = BrowserTab.at(address_of(ready_made_design("gift"), BrowserTab().user))
        tab.type(logo=Attachment("crest.svg", b"another"))
        assert BrowserTab.at(tab.address).values["logo"] == "crest.svg"

    def test_each_game_keeps_its_own_settings_and_a_new_one_takes_the_words(self):
        tab = BrowserTab(style="cup", discs="9", label="Uwe", cups="2", colour="base=red", nozzle="0.6")
        before = settings_in(tab)
        tab.workspace.switch_game("calibration")
        assert tab.workspace.form.given == {"nozzle": "0.6"}
        tab.reload()
        tab.workspace.switch_game("shut-the-box")
        assert tab.workspace.form.given == {"label": "Uwe", "cups": "2", "nozzle": "0.6"}
        tab.workspace.switch_game("schocken")
        assert settings_in(tab) == before


def test_the_keys_of_one_field_count_as_one_change():
    tab = BrowserTab(game="shut-the-box")
    for text in ("", "1", "10", "1", "12"):
        tab.type(flaps=text)
    assert tab.changes == {"flap_width": (17.6, 12.6)}


def test_the_colours_of_the_flaps_follow_the_number_of_players_and_say_so():
    tab = BrowserTab.at(address_of(ready_made_design("shut-the-box-10-for-4"), BrowserTab().user))
    for players, flaps in (("2", ("cream", "amber")), ("1", "cream")):
        tab.type(players=players)
        assert tab.changes["colour"][1]["flap"] == flaps


TEXTS = {
    "label": ["Uwe", "Eva", ""],
    "names": ["Anna\nBen", ""],
    "logo": [LOGO, OTHER_LOGO, ""],
    "font": [FONT, ""],
    "inlay": ["true", "false"],
    "paper": ["letter", "a4"],
    "discs": ["5", "99"],
    "flaps": ["12", "6"],
    "clearance": ["0.3", ""],
    "bed": ["200x200x200", ""],
    "layer_height": ["0,28", "9", ""],
    "material": ["petg"],
}
RECIPES = [
    OF_A_FRIEND,
    "game = 'schocken'\nlogo = 'logo.svg'\nlabel = 'Pub'",
    "game = 'shut-the-box'\nbed = '350x350x350'",
    "game = 'five-dice'\nprinter = 'prusa-xl'\nclearance = 0.45\nnames = ['Zoe']",
    "game = 'calibration'\nmaterial = 'abs'",
]


def act_at_random(tab, chance):
    """Do one thing, and return its kind and the settings that the user set with it."""
    workspace = tab.workspace
    kinds = ["travel", "load", "recipe"]
    if workspace.screen == "editor":
        kinds += [*["type"] * 4, "switch", "switch", "printer", "offer", "own printer", "reload", "travel"]
    kind, typed = chance.choice(kinds), []
    match kind:
        case "type":
            typed = [chance.choice([name for name in TEXTS if name in workspace.form.declarations])]
            workspace.change({typed[0]: chance.choice(TEXTS[typed[0]])})
        case "printer":
            typed = ["printer"]
            workspace.choose_printer(chance.choice(["Keller", "prusa-mini", "generic"]))
        case "switch":
            workspace.switch_game(chance.choice(list(all_games())))
        case "recipe":
            tab.open_recipe(chance.choice(RECIPES))
        case "travel":
            tab.travel(chance.choice([-2, -1, -1, 1]))
        case "load":
            card = address_of(ready_made_design(chance.choice(ready_made_names())), tab.user)
            tab.load(chance.choice(["/", card, "/?printer=sovol-sv06", "/?nozzle=0.6"]))
        case "reload":
            tab.reload()
        case "offer":
            workspace.take_offer()
        case "own printer":
            workspace.use_own_printer()
    return kind, typed


def comparable(earlier, design):
    """The settings that two designs have in common. Three shared ones follow the kit unless they are set."""
    if earlier.game == design.game:
        return design.declarations
    shared = {name for name in design.declarations if earlier.shares(name) and design.shares(name)}
    return shared - {"print_dice", "plates", "filaments"}


def kit_of(design):
    """What a design holds besides what follows the user."""
    return {
        name: each for name, each in design.given.items() if name not in (*SETUP, *CLEARANCES, *OF_THE_GUIDE)
    }


@pytest.mark.parametrize("seed", range(12))
def test_no_sequence_of_actions_changes_anything_behind_the_users_back(seed):
    save_profile("Keller", {"like": "bambu-p1s", "clearance": 0.35, "material": "petg"})
    chance, first = random.Random(seed), BrowserTab(game="schocken")
    tabs = [first, BrowserTab(first.user, game="five-dice")]
    user, kits, games = first.user, {}, {}
    for _ in range(80):
        actor = chance.choice([first, *tabs])
        setup, before = user.setup, [(tab.workspace.screen, tab.workspace.form, tab.values) for tab in tabs]
        for tab in tabs:
            offer = tab.workspace.offer
            tab.workspace.dismiss()  # Otherwise actions of one kind would count as one.
            tab.workspace.offer = offer
        kind, typed = act_at_random(actor, chance)
        assert user.setup == setup or set(typed) & set(SETUP), "only the user changes the printer"

        for tab, (screen, earlier, values) in zip(tabs, before, strict=True):
            workspace, design = tab.workspace, tab.workspace.design
            if workspace.screen != "editor":
                continue
            if not design.has_a_printer:
                assert workspace.form.values.get("printer") == user.setup.get("printer")

            if screen == "editor" and not (tab is actor and kind in ("load", "reload")):
                changed = {
                    name for name in comparable(earlier, design) if values.get(name) != tab.values.get(name)
                }
                changed &= values.keys() & tab.values.keys()
                assert changed <= {*tab.changes, *(typed if tab is actor else ())}, (
                    "every change is announced"
                )

            again = BrowserTab.at(tab.address, user)
            again.workspace.close()
            assert again.values == tab.values, "the address is the whole design"

            if tab is actor and kind in ("travel", "switch"):
                had = (
                    kits.get((id(tab), workspace.entry))
                    if kind == "travel"
                    else games.get((id(tab), design.game))
                )
                assert (had or {}).items() <= kit_of(design).items(), "nothing is lost"
            if tab is actor and kind == "recipe":
                assert not any(isinstance(each, Attachment) for each in design.values.values()), (
                    "nothing is borrowed"
                )
            kits[id(tab), workspace.entry] = games[id(tab), design.game] = kit_of(design)
