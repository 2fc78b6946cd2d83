"""Plates for every listed printer, measured on the outlines of the shipped meshes."""

import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from manifold3d import CrossSection, JoinType

import stammtisch
from stammtisch.joints.kinds import joint_kinds
from stammtisch.kit.manifest import Manifest
from stammtisch.pipeline.request import request_for
from stammtisch.plates.arranging import arrange
from stammtisch.printing.models import known_models
from support import Shipped, long

SKIRT = 11.2
TOLERANCE = 0.02
UNLIKE_BEDS = ["generic", "prusa-mini", "bambu-x1c", "sovol-sv06", "qidi-q1-pro", "flsun-qq-s-pro"]
WITH_ROOM_FOR_A_TOWER = [name for name in known_models() if name != "voron-0"]


def rectangle(corners):
    (left, front), (right, back) = np.reshape(corners, (2, 2))
    return CrossSection.square((right - left, back - front)).translate((left, front))


def grown(outline, by):
    return outline.offset(by - TOLERANCE, JoinType.Round, 2, 128)


def outlines_of(kit):
    """Each part from above, round its own middle."""
    meshes = {part["name"]: kit.mesh(part["name"]) for part in kit.json["parts"]}
    return {
        name: CrossSection.hull_points((mesh.vertices - mesh.bounds.mean(axis=0))[:, :2]).simplify(0.005)
        for name, mesh in meshes.items()
    }


def faults_of(plate, printer, outlines, margin=SKIRT):
    """Of a plate as kit.json has it."""
    width, depth, _ = printer["bed"]
    bed = rectangle((0, 0, width, depth))
    if printer["shape"] == "round":
        bed = CrossSection.circle(width / 2, 720).translate((width / 2, depth / 2))
    parts = [
        outlines[spot["part"]].rotate(90 * spot["turned"]).translate((spot["x"], spot["y"]))
        for spot in plate["spots"]
    ]
    middle = np.reshape(CrossSection.batch_hull(parts).bounds(), (2, 2)).mean(axis=0)
    things = [*parts, *([rectangle(plate["tower"])] if plate.get("tower") else [])]
    skirt = grown(CrossSection.batch_hull(things), margin)
    extruders = {each for spot in plate["spots"] for each in spot.get("extruders", [1])}
    faults = {
        "moves when it is centred": np.abs(middle - (width / 2, depth / 2)).max() > TOLERANCE,
        "leaves the bed": not (skirt - bed).is_empty(),
        "excluded": any(not (skirt ^ rectangle(each)).is_empty() for each in printer["excluded"]),
        "start lines": any(not (skirt ^ rectangle(each)).is_empty() for each in printer["start_lines"]),
        "crowded": any(
            not (one ^ other).is_empty()
            for one, other in combinations([grown(each, 1.5) for each in things], 2)
        ),
        "no tower": (len(extruders) > 1) != bool(plate.get("tower")),
    }
    return [fault for fault, is_so in faults.items() if is_so]


@pytest.mark.parametrize(
    ("name", "settings", "printers"),
    [
        ("inlaid", {"inlay": True}, UNLIKE_BEDS),
        long("schocken", {}, list(known_models())),
        long("inlaid", {"inlay": True}, WITH_ROOM_FOR_A_TOWER),
        long("inlaid", {"plates": "by-colour", "filaments": 4}, WITH_ROOM_FOR_A_TOWER),
        long("calibration", {}, list(known_models())),
        long("five-dice", {"filaments": 3}, WITH_ROOM_FOR_A_TOWER),
    ],
)
def test_a_plate_suits_stock_settings(shipped, name, settings, printers):
    kit = shipped(name)
    manifest, outlines, faults = Manifest.from_json(kit.json, joint_kinds()), outlines_of(kit), {}
    for printer in printers:
        chosen = request_for("schocken", {"printer": printer, **settings}).settings
        plates = [plate.model_dump() for plate in arrange(manifest.assembly, manifest.parts, chosen)]
        assert Counter(spot["id"] for plate in plates for spot in plate["spots"]) == Counter(
            copy["id"] for copy in kit.json["assembly"]
        )
        for plate in plates:
            assert len(plate["colours"]) <= chosen.filament_count
            if found := [*plate["cautions"], *faults_of(plate, chosen.machine.model_dump(), outlines)]:
                faults[printer] = found
    assert faults == {}


def test_the_schocken_box_takes_no_more_plates_than_in_the_first_release(shipped):
    on_one, on_two = (
        "bambu-a1 prusa-xl",
        "generic bambu-a1-mini bambu-p1s bambu-x1c prusa-core-one prusa-mini prusa-mk4 sovol-sv06",
    )
    manifest = Manifest.from_json(shipped("schocken").json, joint_kinds())
    for count, printers in enumerate((on_one, on_two), start=1):
        for printer in printers.split():
            settings = request_for("schocken", {"printer": printer}).settings
            assert len(arrange(manifest.assembly, manifest.parts, settings)) == count, printer


@pytest.mark.parametrize(("count", "bed", "shares"), [(13, 220, [13]), (14, 220, [7, 7]), (13, 180, [7, 6])])
def test_discs_of_one_colour_share_one_plate_or_several_evenly(shipped, count, bed, shares):
    kit = shipped("schocken")
    manifest = Manifest.from_json(kit.json, joint_kinds())
    disc = next(copy for copy in manifest.assembly if copy.part == "disc")
    discs = [disc.changed(id=f"disc-{number}") for number in range(count)]
    settings = request_for("schocken", {"bed": (bed, bed, 200)}).settings
    plates = [plate.model_dump() for plate in arrange(discs, manifest.parts, settings)]
    assert [len(plate["spots"]) for plate in plates] == shares
    assert not any(faults_of(plate, settings.machine.model_dump(), outlines_of(kit)) for plate in plates)


def test_a_tray_that_sizes_itself_leaves_room_for_a_skirt_wherever_its_smallest_size_does():
    cramped = set()
    for name, model in known_models().items():
        for flaps in (9, 12) if name != "voron-0" else ():
            parts = request_for("shut-the-box", {"printer": name, "flaps": flaps, "lid": True}).plan.parts
            width, depth, _ = next(part for part in parts if part.name == "lid").bounds.size
            footprints = [
                CrossSection.square(sides, center=True) for sides in ((width, depth), (depth, width))
            ]
            printer = model.printer.model_dump()
            middle = dict(zip("xy", np.divide(printer["bed"][:2], 2), strict=True))
            plate = {"spots": [{"part": "lid", "turned": False, **middle}], "colours": [""]}
            if all(faults_of(plate, printer, {"lid": each}) for each in footprints):
                cramped.add((name, flaps))
    assert cramped == {("bambu-a1-mini", 12), ("prusa-mini", 12)}


@pytest.mark.long
@pytest.mark.parametrize(
    ("settings", "cautions", "advice"),
    [
        ({"bed": "80x80x100"}, ["skirt"], "Switch skirt and brim off"),
        ({"bed": "80x100"}, ["skirt"], "Switch skirt and brim off"),
        ({"bed": "73x73x100", "printer": "sovol-sv06"}, ["skirt", "start_lines"], "Move that line"),
        ({"bed": "100x75x100", "printer": "bambu-p1s"}, ["skirt", "centring"], "where the guide shows it"),
    ],
    ids=str,
)
def test_a_part_that_is_too_large_for_the_margins_builds_with_a_notice(tmp_path, settings, cautions, advice):
    result = stammtisch.build("schocken", **settings)
    kit = Shipped(result.write(tmp_path, formats=["stl"]))
    first = kit.json["plates"][0]
    assert set(cautions) <= set(first["cautions"])
    assert result.passed
    assert re.match(r"Plates? 1(, \d| to \d+)?, with base", result.notices[0])
    assert sum(advice in notice for notice in result.notices) == 1
    assert not {"leaves the bed", "excluded"} & set(
        faults_of(first, kit.json["printer"], outlines_of(kit), 5)
    )


def test_an_inlay_without_room_for_a_tower_says_so():
    notices = stammtisch.build("schocken", inlay=True, bed="80x80x100").notices
    assert [each for each in notices if "disc-marked" in each and "no room for a prime tower" in each]
