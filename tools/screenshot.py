"""Take the screenshots of the studio."""

import shutil
import sys
import tempfile
from pathlib import Path

import stammtisch
from browser import chromium, running_studio

_IMAGES = Path(__file__).parent.parent / "docs" / "images"
_DRAWING_MS = 3000
_QUALITY = 85
_COLOURS = "base=bottle green, lid=amber, disc=cream, disc-marked=brick red"

if __name__ == "__main__":
    executable = shutil.which("chromium") or sys.exit("The screenshot needs chromium on the PATH.")
    with running_studio() as (port, _), chromium(executable) as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 1500})
        page.goto(f"http://127.0.0.1:{port}", wait_until="networkidle")
        page.locator(".cards").screenshot(path=_IMAGES / "studio-start.jpg", quality=_QUALITY)
        page.set_viewport_size({"width": 1440, "height": 900})
        page.goto(f"http://127.0.0.1:{port}/?game=schocken&label=Zum Löwen&colour={_COLOURS}")
        page.get_by_test_id("gap").wait_for()
        page.get_by_role("button", name="Apart").click()
        page.mouse.move(0, 0)
        page.wait_for_timeout(_DRAWING_MS)
        page.screenshot(path=_IMAGES / "studio.png")
        with tempfile.TemporaryDirectory() as parent:
            kit = stammtisch.build("schocken", clearance=0.2).write(parent, formats=["stl"])
            page.set_viewport_size({"width": 1240, "height": 900})
            page.goto(f"http://127.0.0.1:{port}/thread", wait_until="networkidle")
            page.locator("input[type=file]").set_input_files([kit / "stl/base.stl", kit / "stl/lid.stl"])
            page.get_by_test_id("play").wait_for()
        page.locator(".threads").screenshot(path=_IMAGES / "studio-thread.png")
