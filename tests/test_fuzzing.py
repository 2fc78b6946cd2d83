"""Damaged input to the readers that we write ourselves gives a result or a refusal, and no other error.

Each case has its number as its seed. `make fuzz` sets FUZZ_SECONDS, and each test then runs for that long.
"""

import contextlib
import copy
import io
import itertools
import json
import os
import random
import re
import time
import traceback
import zipfile

import pytest
import tomlkit
import trimesh

import stammtisch
from browsing import BrowserTab
from stammtisch.games import all_games
from stammtisch.measuring.mesh_files import fingerprints_in_3mf
from stammtisch.pipeline.request import request_for
from stammtisch.settings.profiles import Profile, find_profile, save_profile

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
SECONDS = float(os.environ.get("FUZZ_SECONDS", 0))
FIRST_CASE = int(os.environ.get("FUZZ_FIRST_CASE", 0))
NUMBERS = [0, -1, 1, 2, 0.5, -0.0, 1e-9, 1e-320, 90, 9999, 1e9, 1e308, -1e308, 2**63, 10**400]
NOT_FINITE = [float("nan"), float("inf")]
WORDS = [
    *("", " ", "auto", "none", "true", "nan", "inf", "1e999", "0,3", "0.3 mm", "22 €", "½", "²", "٣", "1_0"),
    *("200x200", "ø200x200", "red", "#b00020", "flap=red,blue", "lettering=", "prusa-mk4", "cup", "thread"),
    *("lid", "base", "apart", "Anna", "ß", "İ", "שלום", "♥", "\u0301", "\u200b", "\ud800", "\0", "\n", "\\n"),
    *(",", "=", "x", "-", "[", "{a}", "%s", "'", '"', "\\", "/", "..", "9" * 5000),
]
DECLARED = {name: game.settings.declarations() for name, game in all_games().items()}
PRINTER_KEYS = ["bed", "origin", "excluded", "start_lines", "speed", "changer", "calibrated_at", "clearance"]


def fuzz(attempt, cases):
    """Run the cases, and fail with the first example of each distinct error."""
    deadline, errors, refused, numbers = time.monotonic() + SECONDS, {}, 0, itertools.count(FIRST_CASE)
    for count, number in enumerate(numbers):
        if count >= cases and time.monotonic() > deadline:
            break
        try:
            attempt(random.Random(number))
        except stammtisch.InputError as error:
            refused += bool(str(error))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            example = f"Case {number}: {''.join(traceback.format_exception(error, limit=-5))[-1500:]}"
            errors.setdefault((type(error), place.filename, place.lineno), example)
    print(f"{count} cases, of which {refused} were refused.")
    assert not errors, "\n".join(errors.values())
    assert refused < count, "no case got past the reader"


def any_text(chance):
    return "".join(str(chance.choice(chance.choice([WORDS, NUMBERS]))) for _ in range(chance.randint(1, 3)))


def any_value(chance, depth=0):
    kind = chance.randrange(8 if depth < 2 else 6)
    if kind < 6:
        pools = [NUMBERS, NUMBERS, NOT_FINITE, [True, False, None], WORDS, [any_text(chance)]]
        return chance.choice(pools[kind])
    entries = [any_value(chance, depth + 1) for _ in range(chance.randint(0, 4))]
    return entries if kind == 6 else {chance.choice(["flap", "nozzle", *WORDS]): each for each in entries}


def any_settings(chance, declarations):
    """A few settings. Half of them are valid, so that the others meet many kinds of kit."""

    def value_for(declared):
        valid = [*declared.choices] or [declared.low, declared.high, True]
        return chance.choice(valid) if chance.random() < 0.5 else any_value(chance)

    picked = chance.sample(list(declarations.values()), chance.randint(1, 3))
    return {each.name: value_for(each) for each in picked}


def test_keywords():
    def attempt(chance):
        game = chance.choice(list(DECLARED))
        request_for(game, any_settings(chance, DECLARED[game]))

    fuzz(attempt, 150)


def test_recipes_and_profiles(tmp_path):
    def attempt(chance):
        game = chance.choice(list(DECLARED))
        recipe = {"recipe_format": chance.randint(1, 3), "game": game}
        if chance.random() < 0.2:
            save_profile("mine", any_settings(chance, Profile.declarations()))
            assert find_profile("mine")
            recipe["printer"] = "mine"
        elif chance.random() < 0.5:
            recipe |= any_settings(chance, DECLARED[game])
        else:
            recipe["resolved"] = any_settings(chance, DECLARED[game])
            recipe["resolved"][chance.choice(PRINTER_KEYS)] = any_value(chance)
        with contextlib.suppress(tomlkit.exceptions.ConvertError):  # TOML has no None.
            (tmp_path / "any.toml").write_text(tomlkit.dumps(recipe), "utf-8", "replace")
        request_for(tmp_path / "any.toml", {})

    fuzz(attempt, 150)


def test_the_studios_addresses():
    def attempt(chance):
        game = chance.choice(list(DECLARED))
        query = {"game": game} | any_settings(chance, DECLARED[game])
        if chance.random() < 0.3:
            query[chance.choice(["game", "yours", "logo_from", "font_from", any_text(chance)])] = any_text(
                chance
            )
        if chance.random() < 0.3:
            stored = {"printer": any_text(chance), chance.choice(PRINTER_KEYS): any_value(chance)}
            query["stored_printer"] = json.dumps(stored)
        # A server decodes a query as UTF-8, so no half of a surrogate pair arrives.
        query = {
            key.encode(errors="replace").decode(): str(each).encode(errors="replace").decode()
            for key, each in query.items()
        }
        workspace = BrowserTab(**query).workspace
        assert workspace.address.startswith("/?")
        workspace.form.request()

    fuzz(attempt, 100)


def damage(node, chance):
    """Change, repeat or remove one entry somewhere in a tree of lists and dicts."""
    key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
    entry, kind = node[key], chance.random()
    if entry and isinstance(entry, list | dict) and kind < 0.9:
        damage(entry, chance)
    elif isinstance(entry, int | float) and kind < 0.7:
        node[key] = chance.choice([-entry, entry * 10, entry + 1, *NUMBERS[:10]])
    elif chance.random() < 0.3:
        del node[key]
    elif isinstance(node, list) and chance.random() < 0.5:
        node.append(copy.deepcopy(entry))
    else:
        node[key] = any_value(chance)


@pytest.mark.long
def test_kit_json(copy_of):
    names = ["schocken", "shut-the-box-9", "five-dice", "calibration"] if SECONDS else ["schocken"]
    files = [copy_of(name).folder / "kit.json" for name in names]
    originals = {file: json.loads(file.read_text("utf-8")) for file in files}

    def attempt(chance):
        file = chance.choice(files)
        # `check` reads neither of these.
        stored = copy.deepcopy(originals[file]) | {"checks": [], "settings": {}}
        for _ in range(chance.randint(1, 2)):
            damage(stored, chance)
        file.write_text(json.dumps(stored), "utf-8")
        assert all(each.message or each.status == "pass" for each in stammtisch.check(file.parent))

    fuzz(attempt, 12)


def test_3mf(tmp_path):
    cube = trimesh.creation.box((9, 9, 9))
    vertices = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in cube.vertices)
    triangles = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in cube.faces)
    model = (
        '<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">'
        f'<resources><object id="1"><mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles>'
        '</mesh></object><object id="2"><components>'
        '<component objectid="1" transform="1 0 0 0 1 0 0 0 1 9 0 0"/></components>'
        '</object></resources><build><item objectid="2" transform="1 0 0 0 1 0 0 0 1 0 0 0"/></build></model>'
    )
    tokens = re.split(r'("[^"]*"|<[^<>"]*>)', model)
    loop = '<components><component objectid="1"/><component objectid="2" transform="{}"/></components>'

    def attempt(chance):
        damaged = list(tokens)
        for _ in range(chance.randint(0, 2)):
            at = chance.randrange(1, len(tokens), 2)
            matrix = " ".join(str(chance.choice(NUMBERS[:7] * 9 + NUMBERS + NOT_FINITE)) for _ in range(12))
            values = [f'"{each}"' for each in (any_text(chance), chance.choice(NUMBERS), matrix)]
            tags = ["", tokens[at] * 2, tokens[at] + loop.format(matrix)]
            damaged[at] = chance.choice(values if tokens[at].startswith('"') else tags)
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", chance.choice([0, 0, 8, 8, 12, 14])) as archive:
            archive.writestr("3D/3dmodel.model", "".join(damaged).encode(errors="replace"))
        data = bytearray(buffer.getvalue())
        for _ in range(chance.choice([0, 0, 1, 3])):
            # A ZIP's headers lie at both of its ends.
            data[chance.randrange(-90, 60)] = chance.choice([0, 1, 255, chance.randrange(256)])
        (tmp_path / "any.3mf").write_bytes(data)
        # `check` reads a plate in this way.
        if not fingerprints_in_3mf(bytes(data)) or chance.random() < 0.1:
            stammtisch.measure_threads(tmp_path / "any.3mf")

    fuzz(attempt, 40)
