"""What users stored and printed with release 0.1.0 still opens, rebuilds and fits."""

import shutil
import tomllib
import warnings

import pytest

import mating
import stammtisch
from stammtisch.pipeline.request import request_for
from stammtisch.settings.profiles import profile_folder
from support import RELEASED, Shipped, released, remarks

NAMES = ["box", "spindle", "board", "five-dice"]
pytestmark = pytest.mark.xdist_group("released")
both_ways = pytest.mark.parametrize("order", [1, -1], ids=["old in new", "new in old"])


@pytest.fixture
def profile():
    profile_folder().mkdir(parents=True)
    shutil.copy(RELEASED / "pub.toml", profile_folder())


@pytest.fixture(scope="module")
def rebuilt(tmp_path_factory):
    """A released kit, and the same after two rebuilds in place."""
    pairs = {}

    def pair(name):
        if name not in pairs:
            old, new = (released(name, tmp_path_factory.mktemp(name)) for _ in range(2))
            with warnings.catch_warnings(action="error", category=UserWarning):
                for _ in range(2):
                    assert stammtisch.build(new.folder / "recipe.toml").write(formats=["stl"]) == new.folder
            pairs[name] = old, Shipped(new.folder)
        return pairs[name]

    return pair


def stored_values(kit):
    recipe = tomllib.loads((kit.folder / "recipe.toml").read_text("utf-8"))
    values = recipe.pop("resolved") | recipe
    return {key: value for key, value in values.items() if key not in ("recipe_format", "game")}


@pytest.mark.parametrize("name", NAMES)
def test_a_released_kit_passes_with_all_of_its_checks(name, tmp_path):
    kit = released(name, tmp_path)
    findings = stammtisch.check(kit.folder)
    remarked = {(each.status, each.name) for each in findings if each.status != "pass"}
    assert {status for status, _ in remarked} <= {"warn"}
    assert (("warn", "load path") in remarked) == (name in ("box", "spindle")), "its stud stands on infill"
    binds = kit.json["settings"].get("clearance", 0.3) < 0.23
    assert remarked - {("warn", "load path")} == ({("warn", "printed play")} if binds else set())
    made_then = {(each["name"], each["aspect"], each["subject"]) for each in kit.json["checks"]}
    assert made_then <= {(each.name, each.aspect, each.subject) for each in findings}


@pytest.mark.parametrize("has_profile", [True, False], ids=["with the profile", "without it"])
@pytest.mark.parametrize("name", NAMES)
def test_a_released_recipe_loads_with_every_value(name, has_profile, tmp_path, request):
    if has_profile:
        request.getfixturevalue("profile")
    kit = released(name, tmp_path)
    settings = request_for(kit.folder / "recipe.toml", {}).settings
    loaded = settings.model_dump(mode="json") | settings.automatic_values()
    expected = stored_values(kit) | kit.json["settings"]
    assert {key: loaded[key] for key in expected} == expected


def test_the_released_profile_loads_with_every_value(profile):
    box, board = (request_for(game, {"printer": "pub"}).settings for game in ("schocken", "shut-the-box"))
    assert (box.clearance, board.hinge_clearance, box.machine.bed) == (0.25, 0.2, (245, 205, 215))


@pytest.mark.parametrize("name", NAMES)
def test_a_rebuild_in_place_keeps_the_settings_and_the_parts(name, rebuilt, profile):
    old, new = rebuilt(name)
    assert {key: new.json["settings"][key] for key in old.json["settings"]} == old.json["settings"]
    assert [(each["name"], each["quantity"]) for each in new.json["parts"]] == [
        (each["name"], each["quantity"]) for each in old.json["parts"]
    ]
    assert list(new.folder.rglob("*.edited*")) == []


@both_ways
@pytest.mark.parametrize(("name", "post"), [("box", "base"), ("spindle", "base"), ("five-dice", "cup")])
def test_a_lid_screws_on_seats_and_holds(name, post, order, rebuilt, profile):
    mating.assert_the_lid_screws_on(*rebuilt(name)[::order], post)


@both_ways
@pytest.mark.parametrize("name", ["box", "spindle"])
def test_discs_go_onto_the_post_and_under_the_lid(name, order, rebuilt, profile):
    mating.assert_the_discs_go_in(*rebuilt(name)[::order])


@both_ways
def test_flaps_take_the_axle_swing_and_stop(order, rebuilt):
    mating.assert_the_flaps_swing(*rebuilt("board")[::order])


@both_ways
@pytest.mark.parametrize("name", ["keeper-1", "keeper-2", "lid"])
def test_keepers_and_cover_slide_home_and_click(name, order, rebuilt):
    mating.assert_the_plate_clicks_home(*rebuilt("board")[::order], name)


@both_ways
@pytest.mark.parametrize("name", NAMES)
def test_check_passes_a_kit_whose_main_part_is_of_the_other_release(name, order, rebuilt, profile, tmp_path):
    one, other = rebuilt(name)[::order]
    mixed = Shipped(shutil.copytree(one.folder, tmp_path / "mixed"))
    main_part = one.json["parts"][0]["name"]
    # Another header makes it an edited file, even while both releases give the same triangles.
    mixed.stl(main_part).write_bytes(bytes(80) + other.stl(main_part).read_bytes()[80:])
    assert [each for each in remarks(mixed) if each.startswith("fail")] == []


@pytest.mark.parametrize(
    ("printer", "stored", "at_thin_layers", "is_calibrated"),
    [("prusa-mk4", 0.3, 0.24, False), ("prusa-mk4", 0.25, 0.25, True), ("gone", 0.3, 0.3, True)],
)
def test_a_stored_default_clearance_follows_the_layers_and_a_calibrated_one_stays(
    tmp_path, printer, stored, at_thin_layers, is_calibrated
):
    path = tmp_path / "old.toml"
    resolved = f'printer = "{printer}"\nbed = [250, 210, 220]\nclearance = {stored}'
    path.write_text(f'recipe_format = 1\ngame = "schocken"\n[resolved]\n{resolved}')
    for _ in range(3):
        thin = request_for(path, {"layer_height": 0.12})
        assert thin.settings.lid_clearance == at_thin_layers
        assert any("The calibration" in str(each) for each in thin.notices) == is_calibrated
        rebuilt = request_for(path, {})
        assert rebuilt.settings.lid_clearance == stored
        path.write_text(rebuilt.recipe_text)


def test_a_released_calibration_recipe_keeps_its_samples_and_its_label(tmp_path):
    ranges = "".join(
        f"{name}_from = 0.1\n{name}_to = 0.5\n{name}_step = 0.1\n" for name in ("clearance", "hinge")
    )
    path = tmp_path / "old.toml"
    path.write_text(
        f'recipe_format = 1\ngame = "calibration"\nlabel = "Mein Drucker, PLA rot"\n[resolved]\n{ranges}'
    )
    settings = request_for(path, {}).settings
    assert settings.series("clearance") == settings.series("hinge") == (0.1, 0.2, 0.3, 0.4, 0.5)
    assert request_for(path, {"layer_height": 0.3}).settings.series("clearance")[2] == 0.38
