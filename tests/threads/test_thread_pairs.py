"""A post and a nut from two files are judged as those of a kit are."""

import functools
from dataclasses import replace

import pytest

import stammtisch
import toolpaths
from stammtisch.base.files import Attachment
from stammtisch.folder.reading import read_manifest
from stammtisch.joints.screw.pairs import judge
from stammtisch.pipeline.threads.reading import read_threads
from support import as_mesh, long_but, released, run_here
from threaded_parts import Screw, anywhere, cylinder, figures, save, thread_command

M12 = Screw()
KITS = {"box": ("0.2.0", "base"), "five-dice": ("0.1.0", "cup")}


@functools.cache
def thread_of(screw, make):
    data = as_mesh(make(screw).transform(anywhere(3)[:3])).export(file_type="stl")
    (thread,) = read_threads(Attachment("part.stl", data)).threads
    return thread


def judged(nut, post=M12):
    return judge(thread_of(post, Screw.bolt), thread_of(nut, Screw.cap), "nut", 0.2)


def faults(judgement):
    return {(each.name, each.aspect): each.status for each in judgement.findings if each.message}


@pytest.mark.parametrize("name", long_but(KITS, "box"))
def test_a_released_pair_has_the_figures_that_check_measures_on_its_solids(name, tmp_path):
    release, post = KITS[name]
    kit = released(name, tmp_path, release)
    layer_height = read_manifest(kit.folder).process.layer_height
    status, report = thread_command(kit.stl("lid"), kit.stl(post), "--layer-height", layer_height)
    checked = figures(each.model_dump() for each in stammtisch.check(kit.folder) if each.subject == "lid")
    assert (status, report["passed"]) == (0, True)
    assert report["clearance"] == pytest.approx(kit.joint("lid")["clearance"], abs=0.01)
    assert [each["internal"] for each in report["threads"]] == [True, False]
    for aspect in ("flanks", "thread", "tight", "loose", "hold"):
        assert figures(report["checks"])[aspect] == pytest.approx(checked[aspect], abs=0.01), aspect


@pytest.mark.long
def test_a_fitted_lid_has_the_promised_play_on_toolpaths_and_its_window_is_centred(tmp_path):
    kit = released("box", tmp_path, "0.2.0")
    status, report = thread_command(kit.stl("base"), kit.stl("lid"), "--fit", "-o", tmp_path / "new.stl")
    promised = figures(report["checks"])
    assert status == 0
    assert promised["tight"] + promised["loose"] == pytest.approx(0.25 - 0.10, abs=0.015)

    kit.stl("lid").write_bytes((tmp_path / "new.stl").read_bytes())
    assert [each.message for each in stammtisch.check(kit.folder) if each.status == "fail"] == []
    (post, post_matrix), (nut, nut_matrix) = (toolpaths.sliced_thread(kit, name) for name in ("base", "lid"))
    play = toolpaths.thread_play(post, nut, post_matrix, nut_matrix, kit.joint("lid"))
    assert play == pytest.approx(promised["thread"], abs=0.04)


MISMATCHES = {
    "pitch": replace(M12, pitch=1.5).wider(0.2),
    "hand": replace(M12, hand="left").wider(0.2),
    "starts": replace(M12, starts=2).wider(0.2),
    "size": M12.wider(1.5),
}


@pytest.mark.long
@pytest.mark.parametrize("aspect", MISMATCHES)
def test_the_reason_why_a_pair_cannot_mate_is_named(aspect):
    assert faults(judged(MISMATCHES[aspect])) == {("thread match", aspect): "fail"}


@pytest.mark.long
def test_too_little_and_too_much_clearance_are_told_apart():
    post, nut = thread_of(M12, Screw.bolt), thread_of(M12, Screw.cap)
    cut, touching, good, loose = (judge(post, nut.widened(by), "nut", 0.2) for by in (-0.1, 0, 0.3, 0.7))
    assert faults(cut) == {("thread gap", "flanks"): "fail"}
    assert cut.fit.clearance == pytest.approx(-0.1, abs=0.01)
    assert (touching.passed, touching.verdict) == (True, "binds")
    assert faults(good) == {("fit window", "tight"): "warn"}
    assert good.fit.gap == pytest.approx(0.15, abs=0.01), "30° flanks leave half of the clearance"
    assert (loose.passed, loose.verdict) == (True, "loose")
    assert not judge(post, nut.widened(0.94), "nut", 0.2).passed
    assert judge(post, nut.widened(0.3), "nut", 0.3).fit.window.tight < good.fit.window.tight - 0.05
    assert faults(judge(post, post, "nut", 0.2)) == {("thread match", "kind"): "fail"}


@pytest.mark.long
def test_a_small_difference_in_pitch_binds_only_a_long_nut():
    post = replace(M12, turns=24)
    short, long = (judged(replace(M12, pitch=1.78, turns=turns).wider(0.2), post) for turns in (3, 24))
    assert short.passed
    assert faults(long) == {("thread gap", "flanks"): "fail"}


@pytest.mark.long
def test_a_buttress_cap_fits_only_the_way_round_in_which_it_is_open():
    screw = Screw(30, 4, turns=3, profile="buttress", depth_per_pitch=0.45)

    def open_below(nut):
        return cylinder(18, 0, nut.length + 2) - nut.rod()

    post = thread_of(screw, Screw.bolt)
    assert judge(post, thread_of(screw.wider(0.2), open_below), "nut", 0.2).passed
    assert not judge(post, thread_of(screw.wider(0.2), Screw.cap), "nut", 0.2).passed


@pytest.mark.long
def test_square_flanks_without_room_are_not_fitted(tmp_path):
    screw = Screw(20, 4, turns=3, profile="square", depth_per_pitch=0.4)
    save(screw.bolt(), tmp_path / "post.stl"), save(screw.wider(0.3).nut(), tmp_path / "nut.stl")
    result = run_here("thread", "post.stl", "nut.stl", "--fit", cwd=tmp_path)
    assert (result.returncode, "No radial clearance" in result.stderr) == (2, True)
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.long
def test_a_pair_that_cannot_mate_ends_with_status_1_and_is_not_fitted(tmp_path):
    save(M12.bolt(), tmp_path / "post.stl"), save(MISMATCHES["pitch"].nut(), tmp_path / "nut.stl")
    result = run_here("thread", "post.stl", "nut.stl", "--fit", cwd=tmp_path)
    assert result.returncode == 1
    assert "The nut's pitch is 1.50 mm, and the post's is 1.75 mm." in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["nut.stl", "post.stl"]


@pytest.mark.long
def test_the_advice_on_a_thin_lid_fixes_its_post(tmp_path):
    jar = Screw(30, 3, turns=3)
    save(
        jar.bolt().rotate((90, 0, 0)) + jar.wider(0.1).cap(wall=0.9).translate((70, 0, 0)),
        tmp_path / "jar.stl",
    )
    said = run_here("thread", "jar.stl", cwd=tmp_path).stdout
    assert "with the thread's axis upright" in said
    assert "does not stand upright" in said
    assert "Add --fit --thread 1 " in said
    status, report = thread_command(tmp_path / "jar.stl", "--fit", "--thread", 1)
    assert (status, {each["status"] for each in report["checks"]}) == (0, {"pass"})
    assert [each["major"] for each in report["threads"]] == pytest.approx(
        [30 - 2 * report["widened"], 30.2], abs=0.02
    )
