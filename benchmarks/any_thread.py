"""Time `stammtisch thread` on files of 200,000 triangles, and measure its errors on random parts."""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

import numpy as np
from manifold3d import Manifold
from run import STAMMTISCH, measure
from unit import seconds_of_f

import stammtisch

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from support import as_mesh
from threaded_parts import PROFILES, Screw, anywhere, knurled, save, twisted_star

ROUNDS = 3


def time_large_files(folder: Path) -> None:
    cap = as_mesh(Screw(turns=20, profile="round", sides=415).cap())
    cap.export(folder / "cap.stl")
    cap.export(folder / "text.stl", file_type="stl_ascii")
    stammtisch.widen_thread(folder / "cap.stl", 0, folder / "cap.3mf")
    save(twisted_star(60, 60, 176, 50) ^ twisted_star(60, 60, 176, -50), folder / "knurl.stl")
    jobs = {
        "Binary STL": (["cap.stl"], 0),
        "Text STL": (["text.stl"], 0),
        "3MF": (["cap.3mf"], 0),
        "Binary STL, with `--widen`": (["cap.stl", "--widen", "0.2"], 0),
        "A knurl with no thread": (["knurl.stl"], 2),
    }
    f = median(seconds_of_f() for _ in range(ROUNDS))
    knurl = ((folder / "knurl.stl").stat().st_size - 84) // 50
    print(f"F is {f:.2f} s. The cap has {len(cap.faces)} triangles, and the knurl {knurl}.\n")
    print("| File | F |\n| --- | --- |")
    for name, ((file, *flags), status) in jobs.items():
        runs = [measure([*STAMMTISCH, "thread", str(folder / file), *flags], status) for _ in range(ROUNDS)]
        print(f"| {name} | {median(run.seconds for run in runs) / f:.1f} |")


def random_part(seed: int) -> tuple[Screw, Manifold]:
    random = np.random.default_rng(seed)
    major = float(np.exp(random.uniform(np.log(3), np.log(130))))
    pitch = float(np.clip(major * np.exp(random.uniform(np.log(0.02), np.log(0.22))), 0.5, 8))
    profile = str(random.choice(list(PROFILES)))
    screw = Screw(
        major,
        pitch,
        turns=random.choice([2, 2, 2.5, 3, 5, 8, 20]),
        profile=profile,
        depth_per_pitch=0.25 if profile in ("narrow", "round") else random.uniform(0.3, 0.65),
        starts=int(min(random.choice([1, 1, 1, 1, 2, 3, 4, 6]), 1.2 * major / pitch)),
        hand=str(random.choice(["right", "left"])),
        sides=int(random.choice([24, 32, 48, 64, 100, 180])),
    )
    makers = (
        screw.bolt,
        screw.rod,
        screw.nut,
        screw.cap,
        lambda: knurled(major / 2 + 2, screw.length + 2).translate((0, 0, -2)) - screw.rod(),
        lambda: (
            Manifold.cube((major + 150, major + 100, screw.length)).translate((-major, -major, 0))
            - screw.rod()
        ),
        lambda: screw.bolt().trim_by_plane((1, 0, 0), -0.38 * major),
    )
    return screw, makers[random.integers(len(makers))]().transform(anywhere(seed)[:3])


def measure_errors(folder: Path, seeds: range) -> None:
    errors, wrong = [], []
    for seed in seeds:
        screw, solid = random_part(seed)
        try:
            threads = stammtisch.measure_threads(save(solid, folder / "part.stl"))
        except stammtisch.InputError:
            threads = ()
        if [(each.starts, each.hand) for each in threads] != [(screw.starts, screw.hand)]:
            wrong.append(seed)
            continue
        (found,) = threads
        errors.append(
            (found.major - screw.major, found.minor - screw.minor, 100 * (found.pitch / screw.pitch - 1))
        )
    major, minor, pitch = np.abs(errors).max(axis=0)
    print(f"\n{len(errors)} of {len(seeds)} random parts gave their one thread. These seeds did not: {wrong}")
    print(f"The worst errors are {max(major, minor):.3f} mm in diameter, and {pitch:.2f} % in pitch.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        time_large_files(Path(directory))
        measure_errors(Path(directory), range(1000, 1000 + options.parts))
