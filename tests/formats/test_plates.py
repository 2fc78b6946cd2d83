"""The 3MF plates, as lib3mf and PrusaSlicer read them."""

import re
import subprocess
import zipfile
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh

import stammtisch
from slicers import STOCK_WALLS_AND_INFILL, plated, read_model
from support import AWKWARD_LABEL, KITS, STANDARD, Shipped, as_solid, long_but, program, shared_volume
from toolpaths import ROUGHLY

EVERY_KIT = long_but([*STANDARD, "five-dice", "calibration", *KITS], "spindle", "inlaid")
PRINTER_AND_FILAMENT = (
    "--layer-height=0.2 --first-layer-height=0.2 --nozzle-diameter=0.4 "
    "--filament-density=1.24 --filament-diameter=1.75 --skirts=0 "
    "--bed-shape=0x0,220x0,220x220,0x220 --max-print-height=250"
)


def plates(kit, family):
    return sorted(kit.folder.glob(f"3mf/{family}/plate-*.3mf"))


def read_strictly(path):
    """Each item's name and its vertices on the bed."""
    model = read_model(path)
    items, found = model.GetBuildItems(), []
    while items.MoveNext():
        item = items.GetCurrent()
        resource = body = item.GetObjectResource()
        if resource.IsComponentsObject():
            body = model.GetComponentsObjectByID(resource.GetResourceID()).GetComponent(0).GetObjectResource()
        mesh = model.GetMeshObjectByID(body.GetResourceID())
        assert mesh.IsManifoldAndOriented()
        transform = np.array([list(row) for row in item.GetObjectTransform().Fields])
        vertices = np.array([list(vertex.Coordinates) for vertex in mesh.GetVertices()])
        found.append((resource.GetName(), vertices @ transform[:3] + transform[3]))
    return found


def slicer(*arguments):
    result = subprocess.run([program("prusa-slicer"), *map(str, arguments)], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def sliced_grams(path, gcode, *options):
    slicer(
        "--export-gcode",
        *PRINTER_AND_FILAMENT.split(),
        *STOCK_WALLS_AND_INFILL,
        *ROUGHLY,
        *options,
        "--output",
        gcode,
        path,
    )
    return float(re.search(r"total filament used \[g\] = ([\d.]+)", gcode.read_text())[1])


def config_of(path):
    with zipfile.ZipFile(path) as archive:
        (name,) = (name for name in archive.namelist() if name.endswith(".config"))
        return ElementTree.fromstring(archive.read(name))


@pytest.mark.parametrize("family", ["prusa", "bambu"])
@pytest.mark.parametrize("name", EVERY_KIT)
def test_every_copy_lies_once_on_the_bed(shipped, name, family):
    kit = shipped(name, "3mf")
    printer, names = kit.json["printer"], []
    for path, plate in zip(plates(kit, family), kit.json["plates"], strict=True):
        items = read_strictly(path)
        names += [name for name, _ in items]
        boxes = [np.array([points.min(axis=0), points.max(axis=0)]) for _, points in items]
        for (low, high), spot in zip(boxes, plate["spots"], strict=True):
            assert (low + high)[:2] / 2 == pytest.approx((spot["x"], spot["y"]), abs=0.001)
            assert low[2] == pytest.approx(0, abs=1e-4)
            assert (low[:2] > 4.99).all()
            assert (high < np.subtract(printer["bed"], (4.99, 4.99, 0))).all()
            assert all(low[0] >= x or low[1] >= y for _, _, x, y in printer["excluded"])
    key = "part" if family == "prusa" else "id"
    assert Counter(names) == Counter(copy[key] for copy in kit.json["assembly"])
    assert name not in STANDARD or len(plates(kit, family)) <= 2


@pytest.mark.parametrize("name", EVERY_KIT)
def test_prusaslicer_loads_manifold_objects(shipped, name):
    kit = shipped(name, "3mf")
    for path, plate in zip(plates(kit, "prusa"), kit.json["plates"], strict=True):
        verdicts = re.findall(r"manifold = (\w+)", slicer("--info", path))
        assert verdicts == ["yes"] * len({spot["part"] for spot in plate["spots"]})
    for path, plate in zip(plates(kit, "bambu"), kit.json["plates"], strict=True):
        verdicts = re.findall(r"manifold = (\w+)", slicer("--info", path))
        assert set(verdicts) == {"yes"}
        assert len(verdicts) >= len({spot["part"] for spot in plate["spots"]})


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "most"),
    [("spindle", 40), ("schocken", 95), ("shut-the-box-9", 130), ("calibration", 30)],
)
def test_plates_slice_to_the_estimated_weight(shipped, tmp_path, name, most):
    kit = shipped(name, "3mf")
    grams = sum(
        sliced_grams(path, tmp_path / "plate.gcode", "--dont-arrange") for path in plates(kit, "prusa")
    )
    assert sum(part["grams"] * part["quantity"] for part in kit.json["parts"]) == pytest.approx(
        grams, rel=0.2
    )
    assert grams <= most


def test_inlays_fill_the_lettering_flush(shipped):
    kit = shipped("inlaid", "3mf")
    inlaid = {part["name"]: part["inlay"] for part in kit.json["parts"] if "inlay" in part}
    assert set(inlaid) == {"lid", "disc-marked", "die"}
    for name, path in inlaid.items():
        part, inlay = kit.solid(name), as_solid(trimesh.load_mesh(kit.folder / path))
        assert shared_volume(part, inlay) < 0.01 * inlay.volume()
        assert (inlay - part.hull()).volume() < 0.01 * inlay.volume()
    filled = kit.solid("disc-marked") + as_solid(trimesh.load_mesh(kit.folder / inlaid["disc-marked"]))
    assert filled.slice(2.39).area() == pytest.approx(filled.slice(2.41).area(), rel=0.002)


@pytest.mark.parametrize("family", ["prusa", "bambu"])
def test_inlays_are_assigned_to_the_second_extruder(shipped, family):
    bodies = [
        {each.get("key"): each.get("value") for each in body}
        for path in plates(shipped("inlaid", "3mf"), family)
        for body in config_of(path).iter("volume" if family == "prusa" else "part")
    ]
    second = {body["name"] for body in bodies if body.get("extruder") == "2"}
    assert second == {"lid inlay", "disc-marked inlay", "die inlay"}


@pytest.mark.long
def test_prusaslicer_prints_the_inlay_with_the_second_extruder(tmp_path):
    two_of_each = {"clearance_step": 0.4, "hinge_step": 0.4, "slide_step": 0.4}
    kit = Shipped(stammtisch.build("calibration", inlay=True, **two_of_each).write(tmp_path, formats=["3mf"]))
    gcode = tmp_path / "plate.gcode"
    sliced_grams(plates(kit, "prusa")[0], gcode, "--dont-arrange", "--nozzle-diameter=0.4")
    assert "\nT1" in gcode.read_text()


def test_bambu_studio_and_orcaslicer_find_what_their_source_reads(shipped):
    """Their bbs_3mf.cpp matches objects and parts by id, and takes keys that their PrintConfig.cpp has."""
    for path in plates(shipped("inlaid", "3mf"), "bambu"):
        model = ElementTree.fromstring(zipfile.ZipFile(path).read("3D/3dmodel.model"))
        assert not model.find("{*}metadata[@name='Application']").text.startswith(
            ("BambuStudio", "OrcaSlicer")
        )
        items = [item.get("objectid") for item in model.iterfind(".//{*}item")]
        assert items == [each.get("id") for each in config_of(path)]
        assert len(set(items)) == len(items)
        for each in config_of(path):
            components = model.iterfind(f".//{{*}}object[@id='{each.get('id')}']//{{*}}component")
            parts = [(part.get("id"), part.get("subtype")) for part in each.iter("part")]
            assert parts == [(component.get("objectid"), "normal_part") for component in components]
            settings = {entry.get("key"): entry.get("value") for entry in each.findall("metadata")}
            assert (set(settings), settings["extruder"]) == ({"name", "extruder"}, "1")


def test_each_body_has_the_standard_colour_of_its_extruder(tmp_path):
    colours = {"base": "#1b5e20", "lid": "navy", "disc": "ivory", "disc-marked": "ivory", "lettering": "gold"}
    small = {"style": "spindle", "discs": 2, "disc_diameter": 40, "inlay": True}
    kit = plated("schocken", tmp_path, **small, colour=colours, filaments=4, plates="fewest")
    (path,) = plates(kit, "bambu")
    model, found = read_model(path), {}
    bodies = model.GetMeshObjects()
    while bodies.MoveNext():
        body = bodies.GetCurrentMeshObject()
        group, index, _ = body.GetObjectLevelProperty()
        colour = model.GetColorGroupByID(group).GetColor(index)
        found[body.GetName()] = (colour.Red, colour.Green, colour.Blue)
    ivory, gold = (255, 255, 240), (255, 215, 0)
    assert found == {
        "base": (27, 94, 32),
        "lid": (0, 0, 128),
        "disc": ivory,
        "disc-marked": ivory,
        "disc-marked inlay": gold,
    }
    # Both slicers match the prefix, and OrcaSlicer counts extruders by groups of one colour.
    text = zipfile.ZipFile(path).read("3D/3dmodel.model").decode()
    groups = re.findall(r'<m:colorgroup id="\d+"><m:color color="(#\w+)"/></m:colorgroup>', text)
    assert [each.lower() for each in groups] == kit.json["plates"][0]["colours"]


def test_a_plate_for_any_one_spool_names_no_colour(shipped):
    (path,) = plates(shipped("spindle", "3mf"), "bambu")
    assert read_model(path).GetColorGroups().Count() == 0


def test_the_label_stays_text(shipped):
    kit = shipped("inlaid", "3mf")
    for path in (plates(kit, family)[0] for family in ("prusa", "bambu")):
        with zipfile.ZipFile(path) as archive:
            model = ElementTree.fromstring(archive.read("3D/3dmodel.model"))
        assert model.find("{*}metadata[@name='Title']").text == AWKWARD_LABEL
