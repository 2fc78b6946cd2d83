"""What the page says of a built kit: its parts' names, its faults, its guide, and the estimate of its fit."""

import io
import re
from functools import cache

import pytest
from manifold3d import CrossSection
from pypdf import PdfReader

from browsing import BrowserTab
from stammtisch.checks.summary import distinct_faults, grouped
from stammtisch.drawing.section import bead_section, shown_joint
from stammtisch.formats.guide.document import kit_files
from stammtisch.games import all_games
from stammtisch.joints.fit_window import joint_windows
from stammtisch.measuring.meshes import without_inlays
from stammtisch.pipeline.making import make
from stammtisch.plates.descriptions import plate_line
from stammtisch.studio.page.results import subjects_of
from stammtisch.studio.state.advice import advised
from stammtisch.studio.state.colouring import inlay_colours
from stammtisch.studio.words import Wording
from stammtisch.studio.work.jobs import titles_of
from stammtisch.studio.work.section import estimated_section, section_of

SMALL = {"discs": "1", "dice": "0", "pattern": "plain"}
CUP = {"game": "five-dice", "pattern": "plain", "print_dice": "false"}
BOARD = {"game": "shut-the-box", "flaps": "6"}


@cache
def built(**query):
    return make(BrowserTab(**query).workspace.form.request())


def wording(kit, language):
    return Wording(language, kit.request.settings.declarations(), titles_of(kit, language))


def faults_of(kit):
    faults = distinct_faults(kit.manifest.checks)
    return [wording(kit, "en").render(advised(each, kit.manifest, kit.request)) for each in faults]


@pytest.mark.parametrize(
    ("query", "fault"),
    [
        (SMALL, {"clearance": "0.8"}),
        (SMALL, {"spare_lids": "0.1"}),
        pytest.param(SMALL, {"clearance": "0"}, marks=pytest.mark.long),
        pytest.param(SMALL, {"layer_height": "0.32"}, marks=pytest.mark.long),
        pytest.param(BOARD, {"hinge_clearance": "0.05"}, marks=pytest.mark.long),
    ],
)
def test_each_fault_is_said_once_with_a_button_that_ends_it(query, fault):
    said = faults_of(built(**query, **fault))
    assert 1 <= len(said) <= 2
    for each in said:
        assert not re.search("Restore|restore|Lower|Raise|aise|edit", each.text)
        (_, texts), *_ = each.suggestions
        assert faults_of(built(**query, **fault | texts)) == []


@pytest.mark.long
def test_a_row_of_checks_counts_each_part_once():
    kit = built(**BOARD, players="4", bed="150x150x100")
    (row,) = (each for each in grouped(kit.manifest.checks) if each.check == "seam: held")
    assert len(row.findings) > 4
    assert subjects_of(row, kit.manifest, wording(kit, "en")) == "4 × Pieces of the board"


@pytest.mark.long
@pytest.mark.parametrize(
    "query", [SMALL | {"names": "Anna"}, CUP, BOARD | {"lid": "true"}, {"game": "calibration"}]
)
def test_no_part_goes_by_its_key_in_german_and_none_is_just_a_deckel(query):
    kit = built(**query)
    say, manifest = wording(kit, "de"), kit.manifest
    names = [
        *(copy.id for copy in manifest.assembly),
        *(each for part in manifest.parts for each in (part.name, part.role)),
    ]
    assert [name for name in names if not say.part(name)[0].isupper() or "Deckel" in say.part(name)] == []
    plates = " ".join(say.of(plate_line(1, plate, manifest)) for plate in manifest.plates)
    assert all(say.part(part.name) in plates for part in manifest.parts if not part.series)


def test_the_lettering_has_the_colours_of_the_inlays():
    kit = built(**SMALL, inlay="true", label="Uwe", colour="base=black, disc-marked=white")
    assert inlay_colours(kit.manifest) == ["#ffffff", "#000000"], "on the black lid, and on the white disc"


@pytest.mark.long
@pytest.mark.parametrize(
    ("query", "language", "field"),
    [(SMALL, "en", "Thread clearance"), ({"game": "calibration"}, "de", "Gewindespiel")],
)
def test_the_guide_of_a_download_names_fields_and_no_command(query, language, field):
    export = built(**query, language=language).for_export(in_studio=True)
    pages = PdfReader(io.BytesIO(kit_files(export)["guide.pdf"])).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert field in text
    keys = [name for name in all_games()["shut-the-box"].settings.declarations() if "_" in name]
    assert [each for each in ("stammtisch ", "--", *keys) if each in text] == []


@pytest.mark.parametrize(
    ("query", "change"),
    [
        (SMALL, {"clearance": "0.8"}),
        pytest.param(SMALL, {"clearance": "0.2"}, marks=pytest.mark.long),
        pytest.param(SMALL, {"clearance": "0.4", "layer_height": "0.12"}, marks=pytest.mark.long),
        pytest.param(CUP, {"clearance": "0.3"}, marks=pytest.mark.long),
    ],
)
def test_the_estimate_is_what_the_built_lid_then_measures(query, change):
    before, after = built(**query), built(**query, **change)
    shown, measured = (section_of(kit.manifest, without_inlays(kit.meshes)) for kit in (before, after))
    estimate = estimated_section(before.manifest, shown, measured.joint.clearance, measured.process)
    assert estimate.verdict == measured.verdict
    assert estimate.window.window == pytest.approx(joint_windows(after.manifest)[0].window, abs=0.015)

    joint, view = shown_joint(after.manifest)
    # The walls behind the threads are not estimated.
    near = CrossSection.square((joint.pitch, view.window[1]), True)
    outlines = joint.estimate(joint.clearance, measured.process).outlines
    cut = bead_section(after.manifest, without_inlays(after.meshes), view)
    for outline, part in zip(outlines, cut.parts, strict=True):
        estimated, real = CrossSection([outline]) ^ near, CrossSection(part.ideal) ^ near
        assert ((estimated - real) + (real - estimated)).area() < 0.01 * near.area()
