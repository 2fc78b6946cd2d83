"""Slice with PrusaSlicer 2.9 and CuraEngine 5, and with the profiles that they come with."""

import re
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import trimesh
from debian_folder import DEBIAN, output_in_debian

import cura_engine
from slicers import read_model
from support import as_mesh, as_solid, moved

CURA_RESOURCES = DEBIAN / "opt/cura/usr/share/cura/resources"
# A printer's model and nozzle as the wizard stores them, and its printer, print and filament profiles.
PRUSA_PROFILES = {
    "prusa-mk4s": (
        "MK4S = HF0.4",
        "Original Prusa MK4S HF0.4 nozzle",
        "0.20mm SPEED @MK4S HF0.4",
        "Prusament PLA @MK4S HF0.4",
    ),
    "prusa-mini": (
        "MINIIS = 0.4",
        "Original Prusa MINI & MINI+ Input Shaper",
        "0.20mm SPEED @MINIIS 0.4",
        "Prusament PLA @MINIIS",
    ),
    "prusa-mk3s": (
        "MK3S = 0.4",
        "Original Prusa i3 MK3S & MK3S+",
        "0.20mm QUALITY @MK3",
        "Prusament PLA",
    ),
    "mmu3": (
        "MK4SMMU3 = 0.4",
        "Original Prusa MK4S MMU3 0.4 nozzle",
        "0.20mm SPEED @MK4S 0.4",
        "Prusament PLA @MK4S",
    ),
    "prusa-xl": (
        "XL5IS = 0.4",
        "Original Prusa XL - 5T Input Shaper 0.4 nozzle",
        "0.20mm SPEED @XLIS 0.4",
        "Prusament PLA @XLIS",
    ),
}
BED_MIDDLES = {
    "prusa-mk4s": (125, 105),
    "prusa-mk3s": (125, 105),
    "mmu3": (125, 105),
    "prusa-mini": (90, 90),
    "prusa-xl": (180, 180),
}


class Sliced(NamedTuple):
    gcode: str
    warnings: list[str]

    @property
    def minutes(self):
        """The slicer's own estimate."""
        if elapsed := re.findall(r";TIME_ELAPSED:(.*)", self.gcode):
            return float(elapsed[-1]) / 60
        said = re.search(r"; estimated printing time \(normal mode\) = (.*)", self.gcode)[1]
        units = {"d": 1440, "h": 60, "m": 1, "s": 1 / 60}
        return sum(int(word[:-1]) * units[word[-1]] for word in said.split())


def in_prusaslicer(model, printer, *options):
    """Slice a plate or an STL file."""
    installed, printer_profile, print_profile, filament = PRUSA_PROFILES[printer]
    with tempfile.TemporaryDirectory() as folder:
        data, gcode = Path(folder, "data"), Path(folder, "plate.gcode")
        (data / "vendor").mkdir(parents=True)
        for name in ("PrusaResearch.ini", "PrusaResearch.idx"):
            shutil.copy(DEBIAN / "usr/share/PrusaSlicer/profiles" / name, data / "vendor")
        (data / "PrusaSlicer.ini").write_text(
            f"version = 2.9.2\n[filaments]\n{filament} = 1\n[vendor:PrusaResearch]\nmodel:{installed}\n"
        )
        log = output_in_debian(
            *("prusa-slicer", "--datadir", data, "--export-gcode", "--binary-gcode=0", "--output", gcode),
            *("--printer-profile", printer_profile, "--print-profile", print_profile),
            *("--material-profile", filament, *options, model),
        )
        assert gcode.exists(), log
        return Sliced(gcode.read_text(), re.findall(r"(?is)(?:warning|error).{0,200}", log))


def in_curaengine(bodies, **changes):
    """Slice for the Ender-3. Each body is a solid in the bed's coordinates, by its name."""
    # The end code has a placeholder, which only Cura's window fills in.
    settings = cura_engine.stock_settings(CURA_RESOURCES) | {"machine_end_gcode": ""} | changes
    options = cura_engine.as_options(settings)
    # The engine counts a model's coordinates from the middle of the bed.
    to_the_middle = (-settings["machine_width"] / 2, -settings["machine_depth"] / 2, 0)
    with tempfile.TemporaryDirectory() as folder:
        for name, solid in bodies.items():
            as_mesh(solid.translate(to_the_middle)).export(Path(folder, f"{name}.stl"))
        models = [word for name in bodies for word in ("-l", f"{name}.stl")]
        log = output_in_debian(
            "CuraEngine", "slice", *options, "-e0", *options, *models, "-o", "plate.gcode", cwd=folder
        )
        # The engine repeats its settings as a warning, and logs each sliver of wall that it prints backwards.
        warnings = re.findall(r"\[(?:WARNING|ERROR)\] (?! -s |Reversing even wall line).{0,200}", log)
        return Sliced(Path(folder, "plate.gcode").read_text(), warnings)


def bodies_on(path):
    """Every body of a plate, in its place."""
    model = read_model(path)
    items, bodies = model.GetBuildItems(), {}
    while items.MoveNext():
        item = items.GetCurrent()
        wrapper = model.GetComponentsObjectByID(item.GetObjectResourceID())
        matrix = np.array([list(row) for row in item.GetObjectTransform().Fields]).T
        for index in range(wrapper.GetComponentCount()):
            body = model.GetMeshObjectByID(wrapper.GetComponent(index).GetObjectResourceID())
            vertices = [list(each.Coordinates) for each in body.GetVertices()]
            mesh = trimesh.Trimesh(
                vertices, [list(each.Indices) for each in body.GetTriangleIndices()], process=False
            )
            bodies[f"{wrapper.GetName()}_{index}"] = moved(as_solid(mesh), matrix)
    return bodies


def sliced_plates(kit, printer):
    """Slice each plate of a kit with the printer's stock profile."""
    for number in range(1, len(kit.json["plates"]) + 1):
        if printer == "ender-3":
            yield in_curaengine(bodies_on(kit.folder / f"3mf/bambu/plate-{number}.3mf"))
        else:
            x, y = BED_MIDDLES[printer]
            path = kit.folder / f"3mf/prusa/plate-{number}.3mf"
            yield in_prusaslicer(path, printer, "--dont-arrange", f"--center={x},{y}")
