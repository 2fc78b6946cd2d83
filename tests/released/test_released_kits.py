"""What users stored and printed with release 0.1.0 still opens, rebuilds and fits."""

import shutil
import tomllib
import warnings

import numpy as np
import pytest
from manifold3d import Manifold

import stammtisch
from stammtisch.pipeline.request import request_for
from stammtisch.settings.profiles import profile_folder
from support import RELEASED, Shipped, bounds, moved, released, remarks, shared_volume, turned, unscrewed

NAMES = ["box", "spindle", "board", "five-dice"]
pytestmark = pytest.mark.xdist_group("released")
both_ways = pytest.mark.parametrize("order", [1, -1], ids=["old in new", "new in old"])
# Faces that touch by design share less than this many mm³.
NOTHING = 0.01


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
    assert [each.message for each in findings if each.status != "pass"] == []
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
    one, other = rebuilt(name)[::order]
    lid, base, joint = one.placed("lid"), other.placed(post), other.joint("lid")
    for turns in np.linspace(0, joint["turns"], 6):
        assert shared_volume(unscrewed(lid, turns, joint), base) < NOTHING, turns
    assert shared_volume(unscrewed(lid, -0.1, joint), base) > 1, "it has reached its seat"
    assert shared_volume(lid.translate((0, 0, joint["pitch"] / 2)), base) > 1, "it cannot be pulled off"
    # Flanks at 30° leave half of the radial clearance.
    gap = unscrewed(lid, 1, joint).min_gap(base, 0.3)
    assert gap == pytest.approx(one.json["settings"]["clearance"] / 2, abs=0.02)


@both_ways
@pytest.mark.parametrize("name", ["box", "spindle"])
def test_discs_go_onto_the_post_and_under_the_lid(name, order, rebuilt, profile):
    one, other = rebuilt(name)[::order]
    base, lid = other.placed("base"), other.placed("lid")
    for disc in ("disc", "disc-marked"):
        lowest = moved(one.solid(disc), other.matrix("disc-1"))
        for shift in [(0.3, 0, 0), (0, -0.3, 0), (0.3, 0, 30), (0, -0.3, 60)]:
            assert shared_volume(lowest.translate(shift), base) < NOTHING
        assert shared_volume(lowest.translate((0, 0, -0.2)), base) > 1, "it rests on the deck"
        stack_top = bounds(lowest)[0, 2] + 14 * np.ptp(bounds(lowest)[:, 2])
        assert bounds(lid)[0, 2] - stack_top == pytest.approx(0.5 + 14 * 0.1, abs=0.15)


@both_ways
def test_flaps_take_the_axle_swing_and_stop(order, rebuilt):
    one, other = rebuilt("board")[::order]
    board = other.placed("board")
    diameter, _, length = one.bought("axle")["size"]
    axle = moved(Manifold.cylinder(length, diameter / 2, diameter / 2, 32, True), other.matrix("axle"))
    assert axle.min_gap(board, 1) > 0.25
    for name in (f"flap-{number}" for number in range(1, 13)):
        flap, joint = one.placed(name), other.joint(name)
        assert axle.min_gap(flap, 1) == pytest.approx(0.3, abs=0.03)
        for degrees in np.linspace(0, joint["degrees"], 5):
            assert shared_volume(turned(flap, degrees, joint), board) < NOTHING, (name, degrees)
        for degrees in (-3, joint["degrees"] + 3):
            assert shared_volume(turned(flap, degrees, joint), board) > 1, (name, degrees)


@both_ways
@pytest.mark.parametrize("name", ["keeper-1", "keeper-2", "lid"])
def test_keepers_and_cover_slide_home_and_click(name, order, rebuilt):
    one, other = rebuilt("board")[::order]
    joint, board = other.joint(name), other.placed("board")
    plate = one.placed(name, joint.get("pose"))

    def shared_at(way):
        return shared_volume(plate.translate(tuple(np.multiply(joint["axis"], way))), board)

    assert max(map(shared_at, (0, joint["detent"] + 1, joint["travel"] / 2))) < NOTHING
    assert shared_at(joint["detent"] / 2) > 0.1, "the detent holds it"
    assert shared_at(-1) > 1, "it has reached its end stop"


@both_ways
@pytest.mark.parametrize("name", NAMES)
def test_check_passes_a_kit_whose_main_part_is_of_the_other_release(name, order, rebuilt, profile, tmp_path):
    one, other = rebuilt(name)[::order]
    mixed = Shipped(shutil.copytree(one.folder, tmp_path / "mixed"))
    main_part = one.json["parts"][0]["name"]
    # Another header makes it an edited file, even while both releases give the same triangles.
    mixed.stl(main_part).write_bytes(bytes(80) + other.stl(main_part).read_bytes()[80:])
    assert [each for each in remarks(mixed) if each.startswith("fail")] == []
