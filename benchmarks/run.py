"""`make bench`: time the jobs of docs/performance.md against F, the time of `import cadquery`."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import NamedTuple

HERE = Path(__file__).parent
STAMMTISCH = [sys.executable, "-m", "stammtisch"]
FLOOR = "import cadquery (F)"
WARM = "A new clearance, warm"
STANDARD_SET = "The standard set, every format"
FEW, MANY = 4, 40
MOST_MEGABYTES, MOST_TIME_RATIO, MOST_MEMORY_RATIO = 900, 10, 1.3


class Job(NamedTuple):
    arguments: list[str]
    target: float
    status: int = 0


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(command: list[str], status: int = 0) -> Run:
    """One whole process in a new, empty folder."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as process:
            assert process.stdout
            output = process.stdout.read()
            _, code, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(code)
        seconds = time.perf_counter() - start
        if process.returncode != status:
            errors.seek(0)
            sys.exit(f"{command} ended with {process.returncode}:\n{errors.read().decode()}")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Run(seconds, usage.ru_maxrss * bytes_per_unit / 1e6, output)


def time_jobs(scratch: Path, rounds: int) -> None:
    measure([*STAMMTISCH, "build", "schocken", "--format", "stl", "-o", str(scratch)])
    jobs = {
        "`--help`": Job(["--help"], 0.2),
        "`list`": Job(["list"], 0.2),
        "A refused input": Job(["build", "schocken", "--clearance", "9"], 0.2, status=2),
        "`check` of the Schocken kit": Job(["check", str(scratch / "schocken")], 0.8),
        "The Schocken kit as STL and STEP": Job(["build", "schocken", "--format", "step"], 1.8),
        "The 12-flap board, every format": Job(["build", "shut-the-box-12"], 3.5),
        STANDARD_SET: Job(["build"], 6),
    }
    runs = defaultdict(list)
    # The jobs take turns, so that a machine that speeds up or slows down does so for all of them.
    for _ in range(rounds):
        for name, job in jobs.items():
            runs[name].append(measure([*STAMMTISCH, *job.arguments], job.status))
            if job.target > 1:
                runs[FLOOR].append(measure([sys.executable, "-c", "import cadquery"]))
        warm = measure([sys.executable, str(HERE / "warm.py")])
        runs[WARM].append(warm._replace(seconds=float(warm.output)))
    floor = median(run.seconds for run in runs[FLOOR])
    print("| Job | Seconds | Range | In F | Target | Peak MB |\n| --- | --- | --- | --- | --- | --- |")
    for name, target in ({FLOOR: 1, WARM: 0.25} | {name: job.target for name, job in jobs.items()}).items():
        times, peak = [run.seconds for run in runs[name]], max(run.megabytes for run in runs[name])
        cells = (
            name,
            f"{median(times):.2f}",
            f"{min(times):.2f}–{max(times):.2f}",
            f"{median(times) / floor:.2f}",
        )
        memory = f"{peak:.0f}" + (f", target {verdict(peak, MOST_MEGABYTES)}" if name == STANDARD_SET else "")
        print(
            "|",
            " | ".join((*cells, "" if name == FLOOR else verdict(median(times) / floor, target), memory)),
            "|",
        )


def verdict(measured: float, target: float) -> str:
    return f"{target:g}" if measured <= target else f"{target:g}, **missed**"


def time_batches(scratch: Path) -> None:
    """Boxes and boards take turns, and no two share a base, a lid, a board or a flap."""
    recipes = []
    for index in range(MANY):
        box = f'game = "schocken"\nclearance = {0.2 + index / 200:g}\ndisc_diameter = {48 + index / 10:g}\n'
        board = f'game = "shut-the-box"\nflap_width = {14 + index / 10:g}\n'
        path = scratch / f"recipe-{index}.toml"
        path.write_text(board if index % 2 else box, "utf-8")
        recipes.append(str(path))
    # The short batch runs on both sides of the long one, and its median counts.
    runs = [measure([*STAMMTISCH, "build", *recipes[:count]]) for count in (FEW, FEW, MANY, FEW)]
    many = runs.pop(2)
    few = sorted(runs)[1]
    print(f"\n| | {FEW} recipes | {MANY} recipes | Ratio | Target |\n| --- | --- | --- | --- | --- |")
    for name, small, large, target in (
        ("Seconds", few.seconds, many.seconds, MOST_TIME_RATIO),
        ("Peak MB", few.megabytes, many.megabytes, MOST_MEMORY_RATIO),
    ):
        print(
            f"| {name} | {small:.1f} | {large:.1f} | {large / small:.2f} | {verdict(large / small, target)} |"
        )


def time_threads(scratch: Path, rival_python: Path) -> None:
    print("\n| M12 post and lid | Seconds | Post | Lid |\n| --- | --- | --- | --- |")
    seconds = []
    for name, python, script in (
        ("Stammtisch", sys.executable, "thread_stammtisch.py"),
        ("bd_warehouse `IsoThread`", str(rival_python.absolute()), "thread_bd_warehouse.py"),
    ):
        folder = Path(tempfile.mkdtemp(dir=scratch))
        seconds.append(median(json.loads(measure([python, str(HERE / script), str(folder)]).output)))
        post, lid = (soundness(folder / f"{part}.stl") for part in ("post", "lid"))
        print(f"| {name} | {seconds[-1]:.2f} | {post} | {lid} |")
    print(f"\nbd_warehouse takes {seconds[1] / seconds[0]:.1f} times as long.")


def soundness(path: Path) -> str:
    import trimesh  # Late, because a child's peak memory starts at its parent's.

    mesh = trimesh.load_mesh(path)
    state = "watertight" if mesh.is_volume else "**not watertight**"
    bodies = "one body" if mesh.body_count == 1 else f"**{mesh.body_count} bodies**"
    return f"{state}, {bodies}, {mesh.volume:.0f} mm³"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--rival-python", type=Path, help="The Python of an environment with bd_warehouse.")
    parser.add_argument("--only", choices=("jobs", "batches", "threads"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        if options.only in (None, "jobs"):
            time_jobs(Path(directory), options.rounds)
        if options.only in (None, "batches"):
            time_batches(Path(directory))
        if options.only in (None, "threads") and options.rival_python:
            time_threads(Path(directory), options.rival_python)
