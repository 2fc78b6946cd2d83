"""How long `check` takes on kits that use the limits of docs/reference/files.md to the full.

No two joints of a kit are alike, because those that are would be measured once.
"""

import json
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from unit import seconds_of_f

import stammtisch

Stored = dict[str, Any]
Edit = Callable[[Stored, Path], None]
CASES: list[tuple[str, Edit]] = []
MOST_TRIANGLES = 1_000_000
MOST_BYTES = 200 << 20


def case(game: str) -> Callable[[Edit], None]:
    return lambda edit: CASES.append((game, edit))


def moved(x: float, y: float, z: float) -> list[list[float]]:
    return trimesh.transformations.translation_matrix((x, y, z)).tolist()


def add_copies(kit: Stored, part: str, matrices: list[Any]) -> list[str]:
    copies = [{"id": f"more-{n}", "part": part, "matrix": matrix} for n, matrix in enumerate(matrices)]
    kit["assembly"] += copies
    return [copy["id"] for copy in copies]


def subdivide(path: Path, most: int) -> None:
    mesh = trimesh.load_mesh(path)
    while 4 * len(mesh.faces) <= most:
        mesh = mesh.subdivide()
    mesh.export(path)


@case("schocken")
def discs_in_one_pile(kit: Stored, _: Path) -> None:
    add_copies(kit, "disc", [moved(0, 0, 20)] * 480)


@case("schocken")
def a_pile_that_is_contents_in_50_poses(kit: Stored, _: Path) -> None:
    ids = add_copies(kit, "disc-marked", [moved(n / 500, 0, 20 + n / 700) for n in range(480)])
    kit["contents"][0]["items"] += ids
    kit["contents"] *= 25
    kit["poses"] |= {f"pose {n}": {"lid": moved(0, 0, n)} for n in range(49)}


@case("schocken")
def boxes_that_meet_without_a_collision(kit: Stored, _: Path) -> None:
    turns = (trimesh.transformations.rotation_matrix(1, (1, 1, 0)) @ moved(0, 0, 3.1 * n) for n in range(480))
    add_copies(kit, "disc-marked", [(np.array(moved(200, 0, 0)) @ each).tolist() for each in turns])


@case("schocken")
def long_screws(kit: Stored, _: Path) -> None:
    kit["joints"] = [kit["joints"][0] | {"turns": 50, "pitch": 0.1 + n / 100} for n in range(500)]


@case("shut-the-box-12")
def many_hinges(kit: Stored, _: Path) -> None:
    kit["joints"] = [each | {"degrees": 360 - n} for each in kit["joints"][:12] for n in range(41)]


@case("shut-the-box-12")
def many_slides(kit: Stored, _: Path) -> None:
    kit["joints"] = [kit["joints"][-1] | {"travel": 26 + n / 100} for n in range(500)]


@case("schocken")
def tiny_dice_in_many_containers(kit: Stored, _: Path) -> None:
    for die in kit["bought"]:
        die["size"] = [0.5] * 3
    kit["contents"] = kit["contents"][1:] * 50


@case("schocken")
def many_parts(kit: Stored, folder: Path) -> None:
    sizes = [(folder / part["stl"]).stat().st_size for part in kit["parts"]]
    more_bases = (MOST_BYTES - sum(sizes)) // sizes[0]
    kit["parts"] += [kit["parts"][0] | {"name": f"base-{n}"} for n in range(more_bases)]


@case("schocken")
def many_zones(kit: Stored, _: Path) -> None:
    zones = kit["parts"][0]["zones"][:1] * 500
    for part in kit["parts"]:
        part["zones"] = zones


@case("schocken")
def a_ball_of_ten_metres(_: Stored, folder: Path) -> None:
    trimesh.creation.icosphere(4, 4900).export(folder / "stl/base.stl")


@case("schocken")
def a_lid_of_170_000_triangles(_: Stored, folder: Path) -> None:
    subdivide(folder / "stl/lid.stl", MOST_TRIANGLES // 4)


@case("schocken")
def a_lid_of_680_000_triangles(_: Stored, folder: Path) -> None:
    subdivide(folder / "stl/lid.stl", MOST_TRIANGLES)


@case("schocken")
def every_part_as_large_as_can_be(kit: Stored, folder: Path) -> None:
    for part in kit["parts"]:
        subdivide(folder / part["stl"], MOST_TRIANGLES)


@case("schocken")
def a_part_of_20_000_shells(_: Stored, folder: Path) -> None:
    offsets = np.random.default_rng(0).uniform(0, 10, (20_000, 1, 1, 3))
    triangles = (trimesh.creation.box((5, 5, 5)).triangles + offsets).reshape(-1, 3, 3)
    trimesh.Trimesh(**trimesh.triangles.to_kwargs(triangles), process=False).export(folder / "stl/lid.stl")


def main(wanted: list[str]) -> None:
    print("\n| Kit | Seconds | In F | Verdict |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        games = {game for game, _ in CASES}
        built = {game: stammtisch.build(game).write(scratch, formats=["3mf"]) for game in games}
        for game, edit in CASES:
            if wanted and edit.__name__ not in wanted:
                continue
            folder = shutil.copytree(built[game], Path(scratch, edit.__name__))
            kit = json.loads((folder / "kit.json").read_text("utf-8"))
            edit(kit, folder)
            (folder / "kit.json").write_text(json.dumps(kit), "utf-8")
            start = time.perf_counter()
            failed = dict.fromkeys(each.name for each in stammtisch.check(folder) if each.status == "fail")
            seconds = time.perf_counter() - start
            verdict = f"fails: {', '.join(failed)}" if failed else "passes"
            name = edit.__name__.replace("_", " ")
            print(f"| {name} | {seconds:.1f} | {seconds / seconds_of_f():.1f} | {verdict} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
