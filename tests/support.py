"""Read shipped kits as an outsider would: with json, trimesh and manifold3d, and none of our own checks."""

import contextlib
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold, Mesh64

import stammtisch
from stammtisch.artwork.font import shipped_font
from stammtisch.artwork.typesetting import needs_shaping, unletterable
from stammtisch.cli import main
from stammtisch.measuring.mesh_files import stl_bytes
from stammtisch.pipeline.parts import get_parts
from stammtisch.pipeline.request import request_for

PROJECT = Path(__file__).parent.parent
RELEASED = PROJECT / "tests" / "released"
CREST = PROJECT / "models" / "crest.svg"
# Any file counts as the user's own font, and this one has strokes that need thickening.
FONT = PROJECT / "src" / "stammtisch" / "artwork" / "fonts" / "DejaVuSans.ttf"
# Debian's fonts-ebgaramond and fonts-blankenburg.
SERIF = Path("/usr/share/fonts/opentype/ebgaramond/EBGaramond12-Regular.otf")
BLACKLETTER = Path("/usr/share/fonts/truetype/blankenburg/Blankenburg_UNZ1A.ttf")
EVERY_FORMAT = ("step", "3mf", "png", "pdf")
AWKWARD_LABEL = 'Ä & "<b>ř\\[i]'
STANDARD = ["schocken", "shut-the-box-9", "shut-the-box-10", "shut-the-box-12"]
HOUSE_RULES = ["jule", "schock-aus-takes-all", "last-throw-covered"]
# The least that has a game's thread.
SMALL = {
    "schocken": {"discs": 1, "marked": 0, "dice": 0, "pattern": "plain"},
    "five-dice": {"print_dice": False, "pattern": "plain"},
}
# Any other name is a game's or a standard kit's own.
KITS = {
    "covered": (
        "shut-the-box",
        {"flaps": 6, "style": "case", "lid": True, "label": "Zum Löwen", "language": "de", "paper": "letter"},
    ),
    "capped": ("shut-the-box", {"flaps": 6, "lid": True, "label": "Zum Löwen"}),
    "table": (
        "shut-the-box",
        {"players": 4, "flaps": 6, "bed": "150x150x100", "colour": "board=brown, flap=red,navy,gold,white"},
    ),
    # An odd row has no divider in its middle, and no axle crosses the seam between two opposite rows.
    "latched": (
        "shut-the-box",
        {"players": 2, "flaps": 7, "bed": "135x135x100", "label": "Uwe", "language": "de"},
    ),
    "cupped": (
        "schocken",
        {"style": "cup", "pattern": "diamond", "label": "Uwe", "house_rules": HOUSE_RULES},
    ),
    "inlaid": ("schocken", {"label": AWKWARD_LABEL, "inlay": True, "cups": 1, "printer": "bambu-p1s"}),
    "caddy": ("schocken", {"style": "caddy", "cups": 5, "names": ["Lj"], "label": "Zum\nLöwen"}),
    "spindle": ("schocken", {"style": "spindle", "discs": 5, "marked": 2, "clearance": 0.25}),
}

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it looks into /proc")
not_on_windows = pytest.mark.skipif(
    sys.platform == "win32", reason="it needs the signals, links, permissions or file names of POSIX"
)


def long(*values, **options):
    """A case of a parametrized test that is left to `make test-long`, which CI runs too."""
    return pytest.param(*values, marks=pytest.mark.long, **options)


quick = pytest.param


def long_but(cases, *kept):
    """The cases of a parametrized test, of which `make test` runs only those that are `kept`."""
    assert set(kept) <= set(cases)
    return [case if case in kept else long(case) for case in cases]


def command(*arguments, prelude=""):
    """The command line, after some Python that sets the scene."""
    return [sys.executable, "-c", f"{prelude}\nfrom stammtisch.cli import main; main()", *map(str, arguments)]


def run(*arguments, prelude="", env=None, **options):
    result = subprocess.run(
        command(*arguments, prelude=prelude),
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
        **options,
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result


def run_here(*arguments, cwd="."):
    """As `run`, in this process, which has loaded CadQuery already. The command may not retune its gc."""
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch("sys.argv", ["stammtisch", *map(str, arguments)]),
        mock.patch.multiple("gc", freeze=mock.DEFAULT, set_threshold=mock.DEFAULT),
        contextlib.chdir(cwd),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return subprocess.CompletedProcess(arguments, ended.value.code or 0, out.getvalue(), err.getvalue())


def missing(tool):
    """A user need not have every tool. CI must."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tool} is not installed")


def program(name):
    return shutil.which(name) or missing(name)


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def differences(first, second):
    """The files in which two builds differ. STEP holds its date, so it and its own digest are left out."""

    def comparable(files):
        manifest = files["kit.json"]
        steps = [name for name in files if name.endswith(".step")]
        for name in steps:
            digest = hashlib.sha256(files[name]).hexdigest()
            manifest = manifest.replace(f'"{name}": "{digest}"'.encode(), name.encode())
        return files | dict.fromkeys(steps, b"") | {"kit.json": manifest}

    first, second = comparable(first), comparable(second)
    return sorted(name for name in first.keys() | second.keys() if first.get(name) != second.get(name))


def as_solid(mesh):
    return Manifold(Mesh64(np.array(mesh.vertices, dtype=float), np.array(mesh.faces, dtype=np.uint64)))


def as_mesh(solid):
    mesh = solid.to_mesh64()
    return trimesh.Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts, process=False)


def box(low, high):
    return Manifold.cube(np.subtract(high, low).tolist()).translate(tuple(low))


def moved(solid, matrix):
    return solid.transform(np.array(matrix, dtype=float)[:3])


def turned(solid, degrees, joint):
    return moved(
        solid, trimesh.transformations.rotation_matrix(np.radians(degrees), joint["axis"], joint["origin"])
    )


def unscrewed(solid, turns, joint):
    return turned(solid, 360 * turns, joint).translate(
        tuple(np.multiply(joint["axis"], turns * joint["pitch"]))
    )


def radius_at(solid, degrees, z, start, end):
    """Where a level ray from the radius `start` towards `end` first meets the solid."""
    x, y = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return float(np.hypot(*solid.ray_cast((start * x, start * y, z), (end * x, end * y, z))[0].position[:2]))


def shared_volume(first, second):
    return (first ^ second).volume()


def bounds(solid):
    return np.reshape(solid.bounding_box(), (2, 3))


class Shipped:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.json = json.loads((self.folder / "kit.json").read_text("utf-8"))

    def stl(self, part):
        return self.folder / "stl" / f"{part}.stl"

    def mesh(self, part):
        return trimesh.load_mesh(self.stl(part))

    def mesh_in(self, path):
        return trimesh.load_mesh(self.folder / path)

    def solid(self, part):
        return as_solid(self.mesh(part))

    def entry(self, part):
        return next(each for each in self.json["parts"] if each["name"] == part)

    def matrix_entry(self, copy_id):
        return next(
            each["matrix"] for each in self.json["assembly"] + self.json["bought"] if each["id"] == copy_id
        )

    def matrix(self, copy_id, pose=None):
        return np.array(self.json["poses"].get(pose, {}).get(copy_id, self.matrix_entry(copy_id)))

    def placed(self, copy_id, pose=None):
        part = next(each["part"] for each in self.json["assembly"] if each["id"] == copy_id)
        return moved(self.solid(part), self.matrix(copy_id, pose))

    def joint(self, moving):
        return next(each for each in self.json["joints"] if each["moving"] == moving)

    def bought(self, item_id):
        return next(each for each in self.json["bought"] if each["id"] == item_id)

    def replace(self, part, solid):
        as_mesh(solid).export(self.stl(part))

    def save_json(self):
        (self.folder / "kit.json").write_text(json.dumps(self.json), "utf-8")


def built(game, parent, **settings):
    return Shipped(stammtisch.build(game, **settings).write(parent, formats=["stl"]))


def one_part(game, name, **settings):
    """A part's STL, without the rest of its kit and without the checks."""
    parts = [part for part in request_for(game, settings).plan.parts if part.name == name]
    (mesh,) = get_parts(parts, with_inlay=False)[name].meshes
    return trimesh.load_mesh(io.BytesIO(stl_bytes(mesh)), "stl")


def measured(kit, name, subject):
    (figure,) = (
        each["measured"] for each in kit.json["checks"] if (each["name"], each["subject"]) == (name, subject)
    )
    return figure


def fit_window(kit, subject):
    """Its loose and its tight end, as the build measured them."""
    ends = {
        each["aspect"]: each["measured"]
        for each in kit.json["checks"]
        if (each["name"], each["subject"]) == ("fit window", subject)
    }
    return ends["loose"], ends["tight"]


def released(name, parent, release="0.1.0"):
    """A kit that a release wrote, unpacked into a new folder."""
    with tarfile.open(RELEASED / release / f"{name}.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # It came with Python 3.11.4.
        archive.extractall(parent)
    return Shipped(next(Path(parent).iterdir()))


def remarks(kit):
    """What `check` says of a kit besides its passes, as "status name: aspect" with each message."""
    findings = [each for each in stammtisch.check(kit.folder) if each.status != "pass"]
    said = {}
    for each in findings:
        heading = f"{each.status} {each.name}: {each.aspect}"
        said[heading] = f"{said.get(heading, '')} {each.message}".strip()
    return said


def letters():
    """Every character that a label may have."""
    plain = (char for char in map(chr, range(0x20, 0x3000)) if not needs_shaping(char))
    return [char for char in plain if not unletterable(char, shipped_font())]


def output_of(script, folder, *arguments):
    """The lines that a plain script prints. It must end well, and without a word on standard error."""
    (folder / "script.py").write_text(script, "utf-8")
    result = subprocess.run(
        [sys.executable, "script.py", *arguments], cwd=folder, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.splitlines()


def children_of(pid):
    """Through Linux's /proc."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for each in lists for child in each.read_text().split()]


def workers_of(pid):
    """Its children, without the two processes in which loky tracks its semaphores."""
    return [each for each in children_of(pid) if b"popen_loky" in Path(f"/proc/{each}/cmdline").read_bytes()]
