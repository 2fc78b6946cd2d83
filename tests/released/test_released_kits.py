"""What users stored and printed with a release still opens, rebuilds and fits."""

import re
import shutil
import tomllib
import warnings

import pytest

import mating
import stammtisch
from stammtisch.pipeline.request import request_for
from stammtisch.settings.profiles import profile_folder
from support import RELEASED, Shipped, long_but, released, remarks, run_here

KITS = [
    *(f"0.1.0/{name}" for name in ("box", "spindle", "board", "five-dice")),
    *(f"0.2.0/{name}" for name in ("box", "cup", "tray", "pieces", "five-dice")),
]
both_ways = pytest.mark.parametrize("order", [1, -1], ids=["old in new", "new in old"])


def kits(*names):
    return pytest.mark.parametrize("name", [kit for kit in KITS if not names or kit.split("/")[1] in names])


def unpacked(name, parent):
    release, kit = name.split("/")
    return released(kit, parent, release)


def install_the_profile(name):
    profile_folder().mkdir(parents=True, exist_ok=True)
    shutil.copy(RELEASED / name.split("/")[0] / "pub.toml", profile_folder())


@pytest.fixture(scope="module")
def rebuilt(tmp_path_factory):
    """A released kit, and the same after two rebuilds in place."""
    pairs = {}

    def pair(name):
        if name not in pairs:
            install_the_profile(name)
            old, new = (unpacked(name, tmp_path_factory.mktemp("kit")) for _ in range(2))
            with warnings.catch_warnings(action="error", category=UserWarning):
                for _ in range(2):
                    assert stammtisch.build(new.folder / "recipe.toml").write(formats=["stl"]) == new.folder
            pairs[name] = old, Shipped(new.folder)
        return pairs[name]

    return pair


def stored_values(kit):
    """Both releases stored print_dice = false for kits whose dice they printed.

    A clearance that was neither set nor calibrated takes today's default, so it is left out.
    """
    recipe = tomllib.loads((kit.folder / "recipe.toml").read_text("utf-8"))
    resolved = recipe.pop("resolved")
    values = resolved | recipe | kit.json["settings"]
    for name in ("clearance", "hinge_clearance"):
        if name not in recipe and resolved.get(name, 0.3) == 0.3:
            values.pop(name, None)
    values["print_dice"] = any(part["name"] == "die" for part in kit.json["parts"])
    return {
        key: each for key, each in values.items() if key not in ("recipe_format", "game", "calibrated_at")
    }


@pytest.mark.parametrize("name", long_but(KITS, "0.1.0/spindle", "0.2.0/tray"))
def test_a_released_kit_passes_with_all_of_its_checks(name, tmp_path):
    kit = unpacked(name, tmp_path)
    findings = stammtisch.check(kit.folder)
    stands_on_infill = name in ("0.1.0/box", "0.1.0/spindle")
    remarked = {(each.status, each.name) for each in findings if each.status != "pass"}
    assert remarked == ({("warn", "load path")} if stands_on_infill else set())
    made_then = {(each["name"], each["aspect"], each["subject"]) for each in kit.json["checks"]}
    assert made_then <= {(each.name, each.aspect, each.subject) for each in findings}


@pytest.mark.parametrize("has_profile", [True, False], ids=["with the profile", "without it"])
@kits()
def test_a_released_recipe_loads_with_every_value(name, has_profile, tmp_path):
    if has_profile:
        install_the_profile(name)
    kit = unpacked(name, tmp_path)
    request = request_for(kit.folder / "recipe.toml", {})
    loaded = request.settings.model_dump(mode="json") | request.settings.automatic_settings()
    expected = stored_values(kit)
    assert {key: loaded[key] for key in expected} == expected
    assert not any("calibration" in str(each) for each in request.notices), "it keeps its process"


@pytest.mark.parametrize(
    ("release", "more"),
    [
        ("0.1.0", {}),
        ("0.2.0", {"layer_height": 0.16, "material": "petg", "filaments": 2, "slide_clearance": 0.25}),
    ],
)
def test_a_released_profile_loads_with_every_value(release, more):
    install_the_profile(release)
    box, board = (request_for(game, {"printer": "pub"}) for game in ("schocken", "shut-the-box"))
    loaded = dict(box.settings) | dict(board.settings)
    expected = {"clearance": 0.25, "hinge_clearance": 0.2, "bed": (245, 205, 215), **more}
    assert {key: loaded[key] for key in expected} == expected
    assert box.notices == board.notices == ()


@pytest.mark.long
@kits()
def test_a_rebuild_in_place_keeps_the_settings_and_the_parts(name, rebuilt):
    old, new = rebuilt(name)
    expected = {key: value for key, value in stored_values(old).items() if key in old.json["settings"]}
    assert {key: new.json["settings"][key] for key in expected} == expected
    assert [(each["name"], each["quantity"]) for each in new.json["parts"]] == [
        (each["name"], each["quantity"]) for each in old.json["parts"]
    ]
    assert list(new.folder.rglob("*.edited*")) == []


@pytest.mark.long
@kits("five-dice")
def test_a_rebuild_in_place_changes_no_setting_but_an_automatic_clearance(name, tmp_path):
    install_the_profile(name)
    result = run_here("build", unpacked(name, tmp_path).folder, "--format", "stl")
    assert result.returncode == 0
    assert re.findall("Changed: .*", result.stdout) in ([], ["Changed: clearance from 0.3 to 0.5."])
    assert "still fit what you have printed" in result.stdout


@pytest.mark.long
@both_ways
@kits("box", "spindle", "cup", "five-dice")
def test_a_lid_screws_on_seats_and_holds(name, order, rebuilt):
    mating.assert_the_lid_screws_on(*rebuilt(name)[::order], "cup" if "five-dice" in name else "base")


@pytest.mark.long
@both_ways
@kits("box", "spindle", "cup")
def test_discs_go_onto_the_post_and_under_the_lid(name, order, rebuilt):
    mating.assert_the_discs_go_in(*rebuilt(name)[::order])


@pytest.mark.long
@both_ways
@kits("cup", "five-dice")
def test_printed_dice_go_into_their_places(name, order, rebuilt):
    mating.assert_the_dice_go_in(*rebuilt(name)[::order])


@pytest.mark.long
@both_ways
@kits("board", "tray")
def test_flaps_swing_and_keepers_and_cover_click_home(name, order, rebuilt):
    one, other = rebuilt(name)[::order]
    mating.assert_the_flaps_swing(one, other)
    for plate in ("keeper-1", "keeper-2", "lid"):
        mating.assert_the_plate_clicks_home(one, other, plate)


@pytest.mark.long
@both_ways
@kits("pieces")
def test_pieces_join_and_take_their_flaps_and_keepers(name, order, rebuilt):
    one, other = rebuilt(name)[::order]
    mating.assert_the_pieces_join(one, other)
    for row in ("-player-1", "-player-2"):
        mating.assert_the_flaps_swing(one, other, row)
        mating.assert_the_plate_clicks_home(one, other, f"keeper-1{row}")


@pytest.mark.long
@both_ways
@kits()
def test_check_passes_a_kit_whose_main_part_is_of_the_other_release(name, order, rebuilt, tmp_path):
    one, other = rebuilt(name)[::order]
    mixed = Shipped(shutil.copytree(one.folder, tmp_path / "mixed"))
    main_part = one.json["parts"][0]["name"]
    # Another header makes it an edited file, even while both releases give the same triangles.
    mixed.stl(main_part).write_bytes(bytes(80) + other.stl(main_part).read_bytes()[80:])
    assert [each for each in remarks(mixed) if each.startswith("fail")] == []


@pytest.mark.parametrize(
    ("printer", "stored", "expected"),
    [
        ("prusa-mk4", 0.3, [0.44, 0.56, 0.5]),
        ("prusa-mk4", 0.25, [0.25, 0.32, 0.25]),
        ("gone", 0.3, [0.3, 0.37, 0.3]),
    ],
)
def test_a_stored_default_clearance_follows_the_layers_and_a_calibrated_one_stays(
    tmp_path, printer, stored, expected
):
    path = tmp_path / "old.toml"
    resolved = f'printer = "{printer}"\nbed = [250, 210, 220]\nclearance = {stored}'
    path.write_text(f'recipe_format = 1\ngame = "schocken"\n[resolved]\n{resolved}')
    for _ in range(3):
        requests = [
            request_for(path, flags) for flags in ({"layer_height": 0.12}, {"layer_height": 0.28}, {})
        ]
        assert [each.settings.lid_clearance for each in requests] == expected
        path.write_text(requests[-1].recipe_text)


@pytest.mark.parametrize(("profile", "expected"), [("", 0.35), ("hinge_clearance = 0.3", 0.3), (None, 0.3)])
def test_a_stored_hinge_clearance_of_the_old_default_is_automatic_unless_it_may_be_calibrated(
    tmp_path, profile, expected
):
    if profile is not None:
        profile_folder().mkdir(parents=True)
        (profile_folder() / "mine.toml").write_text(f"format = 1\n{profile}")
    path = tmp_path / "old.toml"
    resolved = 'printer = "mine"\nbed = [250, 210, 220]\nhinge_clearance = 0.3'
    path.write_text(f'recipe_format = 2\ngame = "shut-the-box"\n[resolved]\n{resolved}')
    for _ in range(2):
        request = request_for(path, {})
        assert request.settings.axle_gap == expected
        path.write_text(request.recipe_text)


def test_a_released_calibration_recipe_follows_the_defaults_and_keeps_its_label(tmp_path):
    ranges = "".join(
        f"{name}_from = 0.1\n{name}_to = 0.5\n{name}_step = 0.1\n" for name in ("clearance", "hinge")
    )
    path = tmp_path / "old.toml"
    path.write_text(
        f'recipe_format = 1\ngame = "calibration"\nlabel = "Mein Drucker, PLA rot"\n[resolved]\n{ranges}'
    )
    settings = request_for(path, {}).settings
    assert (settings.series("clearance")[2], settings.series("hinge")[2]) == (0.5, 0.35)
    assert settings.label == "Mein Drucker, PLA rot"
    assert request_for(path, {"layer_height": 0.3}).settings.series("clearance")[2] == 0.57


@pytest.mark.parametrize(
    "text",
    ["recipe_format = 1\n[resolved]\nprint_dice = false", "recipe_format = 2\nprint_dice = true\n[resolved]"],
)
def test_a_released_calibration_recipe_loses_print_dice(tmp_path, text):
    path = tmp_path / "old.toml"
    path.write_text(f'game = "calibration"\n{text}')
    assert "print_dice" not in request_for(path, {}).recipe_text
