"""The files and flags that `thread` takes, and those that it refuses."""

import zipfile

import numpy as np
import pytest

import stammtisch
from support import as_mesh, run, run_here
from threaded_parts import Screw, save

CORE = 'xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"'
PRODUCTION = 'xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06"'
TRIANGLE = ([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [(0, 1, 2)])


def mesh_object(vertices, faces):
    points = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in vertices)
    triangles = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in faces)
    mesh = f"<mesh><vertices>{points}</vertices><triangles>{triangles}</triangles></mesh>"
    return f'<object id="1">{mesh}</object>'


def model(resources, items='<item objectid="1"/>', unit="millimeter"):
    content = f"<resources>{resources}</resources><build>{items}</build>"
    return f'<model {CORE} {PRODUCTION} unit="{unit}">{content}</model>'


def write_3mf(path, root, others=None, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method, compresslevel=1) as archive:
        for name, text in ({"3D/3dmodel.model": root} | (others or {})).items():
            archive.writestr(name, text)
    return path


@pytest.mark.long
def test_a_3mf_is_read_with_its_unit_its_other_files_and_its_transforms(tmp_path):
    bolt = as_mesh(Screw().bolt())
    part = model(mesh_object(bolt.vertices / 10, bolt.faces), items="", unit="centimeter")
    component = (
        '<component p:path="/3D/Objects/Bolt.model" objectid="1" transform="1 0 0 0 0 1 0 -1 0 0 0 2"/>'
    )
    items = '<item objectid="1"/><item objectid="1" transform="-1 0 0 0 1 0 0 0 1 5 0 0"/>'
    root = model(f'<object id="1"><components>{component}</components></object>', items, "centimeter")
    plain, mirrored = stammtisch.measure_threads(
        write_3mf(tmp_path / "a.3mf", root, {"3D/Objects/Bolt.model": part})
    )
    assert [(each.hand, each.internal) for each in (plain, mirrored)] == [("right", False), ("left", False)]
    assert mirrored.major == pytest.approx(12, abs=0.02)
    assert (*mirrored.origin, *mirrored.axis) == pytest.approx((50, -8.75, 20, 0, 1, 0), abs=0.1)


@pytest.mark.long
def test_our_own_plate_is_a_pair(shipped):
    plate = next(shipped("spindle", "3mf").folder.glob("3mf/bambu/*.3mf"))
    assert "Threads 1 and 2" in run_here("thread", plate).stdout


def nested(depth):
    twice = '<object id="{}"><components>' + 2 * '<component objectid="{}"/>' + "</components></object>"
    objects = "".join(twice.format(at + 1, at, at) for at in range(1, depth))
    return model(mesh_object(*TRIANGLE) + objects, f'<item objectid="{depth}"/>')


def many_triangles(path):
    with path.open("wb") as file:
        file.write(bytes(80) + (1_000_001).to_bytes(4, "little"))
        file.truncate(84 + 50 * 1_000_001)


def many_bytes(path):
    with path.open("wb") as file:
        file.truncate(81 << 20)


NEGATIVE = {"Metadata/model_settings.config": '<config><part id="1" subtype="negative_part"/></config>'}
REFUSED = {
    "is not a file": lambda path: path.mkdir(),
    "no STL or 3MF": lambda path: path.write_text("<html>Please log in</html>"),
    "or it is damaged": lambda path: write_3mf(path, model(mesh_object(TRIANGLE[0], [(0, 1, 7)]))),
    # LZMA's header could ask for 4 GB.
    "it is damaged": lambda path: write_3mf(path, model(mesh_object(*TRIANGLE)), method=zipfile.ZIP_LZMA),
    "holds no model": lambda path: write_3mf(path, model("", "")),
    "negative parts": lambda path: write_3mf(path, model(mesh_object(*TRIANGLE)), NEGATIVE),
    "limit of 2000 objects": lambda path: write_3mf(path, nested(40)),
    "unpacks to more": lambda path: write_3mf(path, " " * (81 << 20)),
    "1000001 triangles": many_triangles,
    "larger than the limit": many_bytes,
    "inches or metres": lambda path: save(Screw().bolt().scale(np.full(3, 0.001)), path),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_is_refused_with_its_cause(cause, tmp_path):
    REFUSED[cause](tmp_path / "part.stl")
    with pytest.raises(stammtisch.InputError, match=cause):
        stammtisch.measure_threads(tmp_path / "part.stl")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("b.stl c.stl", '"b.stl", "c.stl"'),
        ("--fit --widen 0.1", "only one of them"),
        ("-o new.stl", "Add --widen or --fit"),
        ("--widen much", "not a number"),
        ("--layer-height 2", "0.08 to 0.4"),
    ],
)
def test_flags_that_cannot_work_are_refused(flags, cause):
    result = run_here("thread", "a.stl", *flags.split())
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr


@pytest.mark.long
def test_a_text_stl_is_measured_without_cadquery(tmp_path):
    as_mesh(Screw().nut()).export(tmp_path / "Mutter ü.STL", file_type="stl_ascii")
    prelude = "import sys; sys.modules['cadquery'] = sys.modules['OCP'] = None"
    result = run("thread", tmp_path / "Mutter ü.STL", "--widen", "0.1", prelude=prelude)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Mutter ü-widened.stl: nut, M12 × 1.75" in result.stdout
