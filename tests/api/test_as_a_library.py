"""Stammtisch inside somebody else's program. Each test has a process of its own, in which it comes first."""

import shutil

import pytest

from support import PROJECT, linux_only, output_of

THREADS = """
import threading
from concurrent.futures import ThreadPoolExecutor
import stammtisch

start = threading.Barrier(4)

def build(clearance):
    start.wait()
    kit = stammtisch.build("schocken", discs=2, clearance=clearance)
    folder = kit.write(str(clearance), formats=["step", "pdf"])
    return next(each.measured for each in stammtisch.check(folder) if each.name == "thread gap")

with ThreadPoolExecutor(4) as pool:
    print(*(round(2 * gap, 1) for gap in pool.map(build, [0.1, 0.2, 0.3, 0.4])))
print(stammtisch.build("schocken", discs=2).passed)
"""

# As CQ-editor 0.7 renders: CadQuery is loaded already, and what a script imports is dropped when it ends.
CQ_EDITOR = """
import gc, sys
from pathlib import Path
import cadquery

def render(source):
    shown, loaded = [], set(sys.modules)
    try:
        exec(source, {"show_object": lambda shape, **_: shown.append(shape)})
    finally:
        for name in set(sys.modules) - loaded:
            del sys.modules[name]
    gc.collect()
    return len(shown[0].toCompound().Solids())

scripts = [Path(name).read_text("utf-8") for name in sys.argv[1:]]
try:
    render("import stammtisch; stammtisch.build('schocken', discs=99)")
except ValueError:
    print("refused")
print(*map(render, scripts))
for _ in range(2):
    render(scripts[-1] + "stammtisch.check(kit.write())")
children = " ".join(each.read_text() for each in Path("/proc/self/task").glob("*/children"))
print(len(children.split()), "workers left")
"""

HOST = """
import gc, io
from OCP.Interface import Interface_Static
from OCP.Message import Message, Message_Gravity
from OCP.STEPControl import STEPControl_Writer
from reportlab import rl_config
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
import stammtisch
from stammtisch.artwork.font import BOLD_FONT, REGULAR_FONT

STEPControl_Writer()
for printer in Message.DefaultMessenger_s().Printers():
    printer.SetTraceLevel(Message_Gravity.Message_Warning)
pdfmetrics.registerFont(TTFont("DejaVuSans", BOLD_FONT))
pdfmetrics.registerFont(TTFont("Mine", REGULAR_FONT))
Canvas(io.BytesIO()).drawString(0, 0, "reportlab registers its own fonts when they are first used")

def state():
    return {
        "gc": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()),
        "messenger": [printer.GetTraceLevel() for printer in Message.DefaultMessenger_s().Printers()],
        "STEP": Interface_Static.IVal_s("write.surfacecurve.mode"),
        "reportlab": {key: value for key, value in vars(rl_config).items() if isinstance(value, int | str)},
        "fonts": {name: pdfmetrics.getFont(name) for name in pdfmetrics.getRegisteredFontNames()},
    }

before = state()
stammtisch.check(stammtisch.build("spindle.toml").write())
print([key for key, value in state().items() if value != before[key]])
"""


@pytest.mark.long
def test_four_threads_build_first_thing(tmp_path):
    assert output_of(THREADS, tmp_path) == ["0.1 0.2 0.3 0.4", "True"]


@pytest.mark.long
@linux_only
def test_the_scripts_render_again_and_again_in_cq_editor(tmp_path):
    scripts = [PROJECT / "models" / f"{name}.py" for name in ("calibration", "five_dice", "shut_the_box")]
    scripts.append(PROJECT / "models" / "schocken.py")
    assert set(scripts) == set(PROJECT.glob("models/*.py"))
    assert output_of(CQ_EDITOR, tmp_path, *scripts) == ["refused", "18 7 13 16", "0 workers left"]


@pytest.mark.long
def test_the_hosts_settings_stay_and_do_not_change_the_guide(tmp_path, shipped):
    kit = shipped("spindle", "pdf")
    shutil.copy(kit.folder / "recipe.toml", tmp_path / "spindle.toml")
    assert output_of(HOST, tmp_path) == ["[]"]
    guides = (folder / "guide.pdf" for folder in (tmp_path / "output" / "spindle", kit.folder))
    assert len({guide.read_bytes() for guide in guides}) == 1
