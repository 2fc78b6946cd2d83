"""Change the clearance again and again in a browser: how soon does it show, and does anything pile up?"""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from unit import seconds_of_f

sys.path.insert(0, str(Path(__file__).parent.parent / "tools"))
from browser import chromium, running_studio

_SETTLED = 40
_SLIDER_STEPS = 40
# This moves the slider by the keyboard, ten steps a second, and times each step until the section changes.
_DRAG = """async ([slider, steps]) => {
    const times = [];
    for (let step = 0; step < steps; step++) {
        const start = performance.now();
        const shown = new Promise((resolve) =>
            new MutationObserver(resolve).observe(document.querySelector(".joint"), { childList: true }));
        for (const type of ["keydown", "keyup"])
            slider.dispatchEvent(new KeyboardEvent(type, { keyCode: 39 }));
        await shown;
        times.push(performance.now() - start);
        await new Promise((resolve) => setTimeout(resolve, start + 100 - performance.now()));
    }
    return times;
}"""


def megabytes(pid: int) -> float:
    """This reads Linux's /proc."""
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def descendants(pid: int) -> Iterator[int]:
    for path in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in map(int, path.read_text().split()):
            yield from (child, *descendants(child))


def main(changes: int) -> None:
    executable = shutil.which("chromium") or sys.exit("The studio's benchmark needs chromium on the PATH.")
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_studio(os.environ | {"TMPDIR": scratch}) as (port, pid),
        chromium(executable) as browser,
    ):
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{port}/?game=schocken")
        page.get_by_test_id("gap").wait_for()
        times = []
        print(
            "\n| Changes so far | Server MB | Other processes MB | Temporary files |\n" + "| --- " * 4 + "|"
        )
        for number in range(1, changes + 1):
            clearance = f"{0.1005 + number / 1000:g}"
            start = time.perf_counter()
            page.locator("[data-setting=clearance] input").fill(clearance)
            shown = "text => document.querySelector('.joint').textContent.includes(text)"
            page.wait_for_function(shown, arg=f"clearance of {clearance}", polling=20)
            times.append(time.perf_counter() - start)
            if number in (_SETTLED, changes):
                server, worker = megabytes(pid), sum(map(megabytes, descendants(pid)))
                print(f"| {number} | {server:.0f} | {worker:.0f} | {len(list(Path(scratch).rglob('*')))} |")
            time.sleep(0.5)  # A person looks at the result, while the browser draws it.
        slider = page.get_by_role("slider", name="Slider: Thread clearance").element_handle()
        estimates = sorted(page.evaluate(_DRAG, [slider, _SLIDER_STEPS]))
    seconds, floor = median(times), median(seconds_of_f() for _ in range(3))
    print(f"\nFrom typing a clearance to its measured figure: {seconds:.2f} s, or {seconds / floor:.2f} F.")
    usual, most = median(estimates), estimates[-1]
    print(f"From a step of the slider to its estimate: {usual:.0f} ms, and at most {most:.0f} ms.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
