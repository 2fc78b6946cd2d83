"""Slice with CuraEngine and Cura's Ender-3 profile in Standard quality: a 0.4 mm nozzle and 0.2 mm layers.

The engine does not evaluate the formulas in Cura's definitions, so that is done here.
"""

import configparser
import functools
import json
import math
import subprocess
import tempfile
from pathlib import Path

from support import as_mesh, missing, program
from toolpaths import Move, Print

RESOURCES = Path("/usr/share/cura/resources")
OVERRIDES = ("variants/creality_ender3_0.4", "quality/creality/base/base_global_standard")
FILAMENT_AREA = math.pi * 1.75**2 / 4
# With these, the G-code has the model's own coordinates, and nothing beside the part.
OWN = {
    "machine_center_is_zero": True,
    "adhesion_type": "none",
    "machine_start_gcode": "",
    "machine_end_gcode": "",
}


def declared(tree):
    for name, entry in tree.items():
        yield name, entry
        yield from declared(entry.get("children", {}))


def definition(resources, name):
    """Each setting's entry, with what it inherits."""
    own = json.loads((resources / "definitions" / f"{name}.def.json").read_text("utf-8"))
    entries = definition(resources, own["inherits"]) if "inherits" in own else {}
    for key, entry in (*declared(own.get("settings", {})), *own.get("overrides", {}).items()):
        entries[key] = entries.get(key, {}) | entry
    return entries


class Evaluated(dict):
    def __init__(self, entries):
        super().__init__(
            math=math,
            extruderValue=lambda _, name: self[name],
            extruderValues=lambda name: [self[name]],
            resolveOrValue=self.__getitem__,
            defaultExtruderPosition=lambda: "0",
        )
        self.entries = entries

    def __missing__(self, name):
        entry = self.entries[name]
        formula = entry.get("value", repr(entry.get("default_value")))
        self[name] = eval(formula, {}, self) if isinstance(formula, str) else formula
        return self[name]


@functools.cache
def stock_settings(resources):
    if not resources.is_dir():
        missing("cura")
    entries = definition(resources, "fdmextruder") | definition(resources, "creality_ender3")
    for name in OVERRIDES:
        profile = configparser.ConfigParser(interpolation=None)
        profile.read_string((resources / f"{name}.inst.cfg").read_text("utf-8"))
        for key, text in profile["values"].items():
            entries[key] = {"value": text.removeprefix("=")}
    values = Evaluated(entries)
    return {name: values[name] for name, entry in entries.items() if entry.get("type") != "category"}


def as_options(settings):
    return [word for name, value in settings.items() for word in ("-s", f"{name}={value}")]


def gcode_of(solid, settings):
    options = as_options(settings)
    with tempfile.TemporaryDirectory() as folder:
        stl, gcode = Path(folder, "part.stl"), Path(folder, "part.gcode")
        as_mesh(solid).export(stl)
        command = [program("CuraEngine"), "slice", *options, "-e0", *options, "-l", stl, "-o", gcode]
        result = subprocess.run(command, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr[-2000:]
        return gcode.read_text()


def sliced(solid):
    settings = stock_settings(RESOURCES) | OWN
    layers, length = outer_walls(gcode_of(solid, settings), settings["layer_height"])
    return Print(layers, settings["layer_height"], length * FILAMENT_AREA * 1.24 / 1000)


def minutes(solid):
    """The engine's own estimate, with nothing of the profile changed."""
    _, _, rest = gcode_of(solid, stock_settings(RESOURCES)).rpartition(";TIME_ELAPSED:")
    return float(rest.split()[0]) / 60


def outer_walls(text, layer_height):
    """Return them for each layer, and the length of all filament.

    Cura extrudes enough for a rectangle, so a bead with round sides comes out wider than its line.
    """
    layers, at, kind, extruded = [], {"X": 0.0, "Y": 0.0}, "", 0.0
    for line in text.splitlines():
        if line.startswith(";LAYER:"):
            layers.append([])
        elif line.startswith(";TYPE:"):
            kind = line[6:]
        elif layers and line.startswith(("G0 ", "G1 ")):
            words = {word[0]: float(word[1:]) for word in line.partition(";")[0].split()[1:]}
            start = (at["X"], at["Y"])
            at |= words
            end, more = (at["X"], at["Y"]), words.get("E", extruded) - extruded
            if kind == "WALL-OUTER" and more > 0 and start != end:
                line_width = more * FILAMENT_AREA / math.dist(start, end) / layer_height
                width = line_width + (1 - math.pi / 4) * layer_height
                layers[-1].append(Move(start, end, width, "External perimeter"))
            extruded = max(extruded, words.get("E", extruded))
    return layers, extruded
