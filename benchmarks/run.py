"""`make bench`: time the jobs of docs/reference/performance.md, beside release 0.2.0."""

import argparse
import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Mapping
from itertools import accumulate
from pathlib import Path
from statistics import median
from typing import NamedTuple

from unit import seconds_of_f

HERE = Path(__file__).parent
STAMMTISCH = [sys.executable, "-m", "stammtisch"]
CREST = HERE.parent.absolute() / "models" / "crest.svg"
RELEASE = "7dab8c5"
FEW, MANY = 4, 40
QUICK_REPEATS = 5
# As multiples of the release's time, on two cores.
LIMITS = {
    "`--help`": 1.5,
    "A refused input": 1.5,
    "`check` of the Schocken kit": 1.8,
    "The standard set, every format": 1.0,
    "`share` of the Schocken kit": 0.7,
    "A new `clearance`, warm: Schocken": 1.15,
    "A new `clearance`, warm: five dice": 1.15,
    "A new `hinge_clearance`, warm: 12 flaps": 1.15,
}


class Job(NamedTuple):
    arguments: list[str]
    status: int = 0

    @property
    def is_quick(self) -> bool:
        return self.status != 0 or self.arguments[0] not in ("build", "share")


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(command: list[str], status: int = 0, env: Mapping[str, str] | None = None) -> Run:
    """One whole command in a new, empty folder. The memory is that of its largest process."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=errors, text=True, env=env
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


def released_environment(scratch: Path) -> dict[str, str]:
    """One in which the same Python and libraries run the release, compiled as an installed package is."""
    archive = subprocess.run(["git", "archive", RELEASE, "src"], cwd=HERE.parent, capture_output=True)
    if archive.returncode:
        sys.exit(f"The benchmark needs commit {RELEASE}. Run it in a full clone.")
    subprocess.run(["tar", "-x", "-C", scratch], input=archive.stdout, check=True)
    compileall.compile_dir(scratch / "src", quiet=1)
    return os.environ | {"PYTHONPATH": str(scratch / "src")}


def time_jobs(scratch: Path, rounds: int) -> None:
    release = released_environment(scratch)
    # Each checks and shares the kit that it builds itself.
    for folder, env in (("now", None), ("then", release)):
        measure([*STAMMTISCH, "build", "schocken", "--format", "stl", "-o", str(scratch / folder)], env=env)
    commands = {
        "`--help`": Job(["--help"]),
        "`list`": Job(["list"]),
        "A refused input": Job(["build", "schocken", "--clearance", "9"], status=2),
        "`check` of the Schocken kit": Job(["check", str(scratch / "{version}" / "schocken")]),
        "The Schocken kit as STL and STEP": Job(["build", "schocken", "--format", "step"]),
        "The standard set, every format": Job(["build"]),
        "`share` of the Schocken kit": Job(["share", str(scratch / "{version}" / "schocken"), "-o", "."]),
    }
    floors, now, then = [], defaultdict(list), defaultdict(list)
    # All take turns, so that a machine that speeds up or slows down does so for all of them.
    for _ in range(rounds):
        floors.append(seconds_of_f())
        for name, job in commands.items():
            for _ in range(QUICK_REPEATS if job.is_quick else 1):
                for version, runs, env in (("now", now, None), ("then", then, release)):
                    arguments = [each.replace("{version}", version) for each in job.arguments]
                    runs[name].append(measure([*STAMMTISCH, *arguments], job.status, env))
        for runs, env in ((now, None), (then, release)):
            warm = measure([sys.executable, str(HERE / "warm.py"), str(CREST)], env=env)
            for name, seconds in json.loads(warm.output).items():
                runs[name].append(warm._replace(seconds=seconds))
    print(f"F is {median(floors):.2f} s.\n")
    print(
        "| Job | Seconds | Range | In F | Peak MB | Share of 0.2.0's time | At most |\n" + "| --- " * 7 + "|"
    )
    for name, runs in now.items():
        times = [run.seconds for run in runs]
        peak = max(run.megabytes for run in runs)
        share = median(times) / median(run.seconds for run in then[name])
        print(
            f"| {name} | {median(times):.2f} | {min(times):.2f}–{max(times):.2f} "
            f"| {median(times) / median(floors):.2f} | {peak:.0f} | {share:.2f} "
            f"| {LIMITS.get(name, '')} |"
        )


def time_tables(rounds: int) -> None:
    """The board for four in every format."""
    printers = {"In four pieces": "generic", "In one piece": "prusa-xl"}
    recipe = str(HERE.parent.absolute() / "models" / "shut-the-box-10-for-4.toml")
    floors, runs = [], defaultdict(list)
    for _ in range(rounds):
        floors.append(seconds_of_f())
        for name, printer in printers.items():
            runs[name].append(measure([*STAMMTISCH, "build", recipe, "--printer", printer]))
    print(
        f"\nF is {median(floors):.2f} s.\n\n| The board for four | Seconds | In F | Peak MB |\n"
        + "| --- " * 4
        + "|"
    )
    for name, each in runs.items():
        seconds, peak = median(run.seconds for run in each), max(run.megabytes for run in each)
        print(f"| {name} | {seconds:.2f} | {seconds / median(floors):.2f} | {peak:.0f} |")


def time_crests(scratch: Path, rounds: int, crest: Path | None) -> None:
    """What a logo adds to a build in every format."""
    logo = ["--logo", str((crest or _detailed_crest(scratch)).absolute())]
    faces = {
        "Round the wall of a Schocken box": ["schocken"],
        "As an inlay in the five-dice lid": ["five-dice", "--inlay"],
        "Hatched, on a tray's cover": ["shut-the-box", "--lid"],
    }
    floors, added = [], defaultdict(list)
    for _ in range(rounds):
        floors.append(seconds_of_f())
        for name, kit in faces.items():
            plain, crested = (measure([*STAMMTISCH, "build", *kit, *more]).seconds for more in ([], logo))
            added[name].append(crested - plain)
    print(
        f"\nF is {median(floors):.2f} s.\n\n| A detailed crest | Seconds more | In F |\n| --- | --- | --- |"
    )
    for name, seconds in added.items():
        print(f"| {name} | {median(seconds):.2f} | {median(seconds) / median(floors):.2f} |")


def time_outlines(scratch: Path) -> None:
    """A build with ever more dots of one size as its logo."""
    f = seconds_of_f()
    print(f"\nF is {f:.2f} s.\n\n| Outlines | F, in the lid | F, round the cup |\n| --- | --- | --- |")
    for rows in (1, 10, 19, 38):
        dots = (f'<circle cx="{x}" cy="{y}" r=".3"/>' for x in range(1, 39) for y in range(1, rows + 1))
        logo = scratch / f"dots-{rows}.svg"
        logo.write_text(f'<svg viewBox="0 0 39 39">{"".join(dots)}</svg>', "utf-8")
        build = [*STAMMTISCH, "build", "five-dice", "--inlay", "--format", "png", "--logo", str(logo)]
        lid, cup = (measure([*build, "--logo-on", part]).seconds / f for part in ("lid", "cup"))
        print(f"| {38 * rows} | {lid:.1f} | {cup:.1f} |")


def _detailed_crest(scratch: Path) -> Path:
    """That of models/, in a wreath of 72 leaves."""
    leaf = "M100 -52Q112 -44 114 -30Q101 -36 100 -52ZM100 -6Q112 -12 114 -26Q101 -22 100 -6Z"
    wreath = "".join(
        f'<path d="{leaf}" transform="rotate({10 * each} 100 122) translate(0 -22)"/>' for each in range(36)
    )
    crest = CREST.read_text("utf-8")
    wreathed = crest.replace('viewBox="0 0 200 244">', f'viewBox="-100 -78 400 400">{wreath}')
    (scratch / "wreath.svg").write_text(wreathed, "utf-8")
    return scratch / "wreath.svg"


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
    floors, runs = [], []
    for count in (FEW, FEW, MANY, FEW):
        floors.append(seconds_of_f())
        runs.append(measure([*STAMMTISCH, "build", *recipes[:count]]))
    many = runs.pop(2)
    few = sorted(runs)[1]
    print(f"\n| | {FEW} recipes | {MANY} recipes | Ratio |\n| --- | --- | --- | --- |")
    for name, small, large in (
        ("Seconds", few.seconds, many.seconds),
        ("In F", few.seconds / median(floors), many.seconds / median(floors)),
        ("Peak MB", few.megabytes, many.megabytes),
    ):
        print(f"| {name} | {small:.1f} | {large:.1f} | {large / small:.2f} |")


def time_threads(scratch: Path, rival_python: Path) -> None:
    floor = median(seconds_of_f() for _ in range(3))
    print(
        f"\nF is {floor:.2f} s.\n\n| M12 post and lid | Seconds | In F | Post | Lid |\n" + "| --- " * 5 + "|"
    )
    for name, python, script in (
        ("Stammtisch", sys.executable, "thread_stammtisch.py"),
        ("bd_warehouse `IsoThread`", str(rival_python.absolute()), "thread_bd_warehouse.py"),
    ):
        folder = Path(tempfile.mkdtemp(dir=scratch))
        steps = json.loads(measure([python, str(HERE / script), str(folder)]).output)
        post, lid = (soundness(folder / f"{part}.stl") for part in ("post", "lid"))
        for title, seconds in zip((name, f"{name}, with every check"), accumulate(steps), strict=False):
            print(f"| {title} | {seconds:.2f} | {seconds / floor:.2f} | {post} | {lid} |")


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
    parser.add_argument("--only", choices=("jobs", "tables", "crests", "outlines", "batches", "threads"))
    parser.add_argument("--crest", type=Path, help="A logo to time, in place of the project's own.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        if options.only in (None, "jobs"):
            time_jobs(Path(directory), options.rounds)
        if options.only in (None, "tables"):
            time_tables(options.rounds)
        if options.only in (None, "crests"):
            time_crests(Path(directory), options.rounds, options.crest)
        if options.only in (None, "outlines"):
            time_outlines(Path(directory))
        if options.only in (None, "batches"):
            time_batches(Path(directory))
        if options.only in (None, "threads") and options.rival_python:
            time_threads(Path(directory), options.rival_python)
