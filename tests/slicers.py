"""Open a kit's plates in lib3mf, in Cura's reader and in PrusaSlicer."""

import json
import subprocess
from pathlib import Path

import stammtisch
from support import Shipped, missing, program
from toolpaths import REAR_SEAM, ROUGHLY

CURA_READER = Path(__file__).with_name("cura_reader.py")
# As Prusa's and Bambu Lab's profiles have them.
STOCK_WALLS_AND_INFILL = (
    "--perimeters=2",
    "--top-solid-layers=5",
    "--bottom-solid-layers=3",
    "--fill-density=15%",
)


def plated(game, parent, **settings):
    return Shipped(stammtisch.build(game, **settings).write(parent, formats=["3mf"]))


def read_model(path):
    """Read a plate with lib3mf in its strict mode, and fail on any warning."""
    try:
        import lib3mf
    except ImportError:
        missing("lib3mf")
    model = lib3mf.get_wrapper().CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(path))
    assert reader.GetWarningCount() == 0
    return model


def in_cura(paths):
    if not Path("/usr/lib/cura").is_dir():
        missing("cura")
    result = subprocess.run(["/usr/bin/python3", CURA_READER, *paths], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def gcode_of(kit, number, *options, centred=True, roughly=True):
    """Slice a plate with PrusaSlicer's own settings and a stock profile's first layer.

    Its window centres a plate, and its command line does so if asked.
    """
    (width, depth, _), process = kit.json["printer"]["bed"], kit.json["process"]
    left, front = (-width / 2, -depth / 2) if kit.json["printer"]["origin"] == "centre" else (0, 0)
    corners = [(left, front), (left + width, front), (left + width, front + depth), (left, front + depth)]
    gcode = kit.folder / "plate.gcode"
    command = [
        *(program("prusa-slicer"), "--export-gcode", "--dont-arrange", "--output", gcode),
        *("--use-relative-e-distances", "--layer-gcode=G92 E0", "--gcode-flavor=marlin"),
        f"--bed-shape={','.join(f'{x}x{y}' for x, y in corners)}",
        *(f"--layer-height={process['layer_height']}", "--first-layer-height=0.2"),
        *([f"--center={left + width / 2},{front + depth / 2}"] if centred else []),
        *(ROUGHLY if roughly else [REAR_SEAM]),
        *options,
        kit.folder / f"3mf/prusa/plate-{number}.3mf",
    ]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return gcode.read_text()


def extruders(count):
    """Options for a printer that has so many."""
    each = {"nozzle-diameter": "0.4", "filament-diameter": "1.75", "extruder-offset": "0x0"}
    return [f"--{name}={','.join([value] * count)}" for name, value in each.items()]
