"""Every check can fail. Each fault is planted in an exported mesh, and the right check must name it."""

import math

import numpy as np
import pytest
from manifold3d import CrossSection, Manifold

import stammtisch
from stammtisch.cad.workpiece import Workpiece
from stammtisch.games.schocken import discs
from support import bounds, box, long, moved, quick

FAULTS = []


def fault(kit, part, *expected, case=long):
    """Register an edit of a part, with what must be said of it as "status name: aspect"."""

    def register(edit):
        FAULTS.append(case(kit, part, edit, expected, id=edit.__name__))
        return edit

    return register


def tube(inner, outer, bottom, top):
    ring = CrossSection.circle(outer, 96) - CrossSection.circle(inner, 96)
    return ring.extrude(top - bottom).translate((0, 0, bottom))


def rim(kit):
    return kit.matrix("lid")[2, 3]


def at_hinge(kit, low, high, flap="flap-3"):
    return box(low, high).translate(tuple(kit.joint(flap)["origin"]))


@fault("schocken", "lid", "fail screw path: collision", case=quick)
def wrong_pitch(lid, kit):
    return lid.scale((1, 1, 1.08))


@fault("schocken", "lid", "fail screw path: collision", "fail thread gap: flanks", case=quick)
def shrunken_lid(lid, kit):
    return lid.scale((0.9, 0.9, 1))


@fault("schocken", "lid", "fail screw path: collision", "fail mesh: orientation", case=quick)
def left_handed_lid(lid, kit):
    return lid.mirror((1, 0, 0))


@fault("five-dice", "lid", "fail screw path: collision")
def shrunken_cup_lid(lid, kit):
    return lid.scale((0.99, 0.99, 1))


@fault("schocken", "lid", "fail screw path: collision")
def blob_in_the_thread(lid, kit):
    return lid + box((-0.3, 5.7, 8), (0.3, 7, 10))


@fault("schocken", "lid", "fail screw path: collision")
def peg_that_hangs_into_a_finger_slot(lid, kit):
    return lid.translate((0, 0, 2)) + box((28.5, -1, 0), (30.5, 1, 3))


@fault("schocken", "lid", "fail retention: hold", case=quick)
def thread_drilled_out(lid, kit):
    return lid - Manifold.cylinder(30, 6.1, 6.1, 96)


@fault("schocken", "lid", "fail retention: hold")
def lid_scaled_until_it_lifts_off(lid, kit):
    return lid.scale((1.14, 1.14, 1))


@fault("schocken", "base", "fail retention: hold")
def post_turned_smooth(base, kit):
    return base - tube(5.2, 7, rim(kit), 100)


@fault("schocken", "lid", "warn retention: engaged")
def lid_with_few_turns(lid, kit):
    return lid.trim_by_plane((0, 0, -1), -9)


@fault("schocken", "lid", "warn retention: far side", "warn thread gap: flanks")
def lid_scaled_until_it_wobbles(lid, kit):
    return lid.scale((1.035, 1.035, 1))


@fault("schocken", "lid", "warn fit window: tight", case=quick)
def lid_that_turns_only_on_a_good_printer(lid, kit):
    return lid.scale((0.985, 0.985, 1))


@fault("schocken", "lid", "warn fit window: loose")
def crests_of_the_lid_cut_back(lid, kit):
    return lid - Manifold.cylinder(30, 5.5, 5.5, 96)


@fault("covered", "keeper", "warn fit window: tight")
def keeper_a_little_wide(keeper, kit):
    return keeper.scale((1.015, 1, 1))


@fault("covered", "keeper", "warn fit window: loose")
def bumps_filed_down(keeper, kit):
    return keeper ^ box((-8.05, -1, 0), (8.05, 30, 3))


@fault("covered", "keeper", "warn printed play: guides")
def keeper_with_next_to_no_play(keeper, kit):
    return keeper + box((-7.75, 2, 0.4), (7.75, 4, 0.8))


@fault("schocken", "base", "fail screw path: seat")
def rim_too_low_to_seat_on(base, kit):
    return base - tube(20, 40, rim(kit) - 1, 100)


@fault("schocken", "disc", "fail contents: room", "fail overlap: between parts", case=quick)
def thick_discs(disc, kit):
    return disc.scale((1, 1, 1.2))


@fault("schocken", "disc", "fail contents: lift out")
def discs_that_bind_on_the_post(disc, kit):
    return disc + tube(9.1, 11, 0, 3)


@fault("schocken", "disc-marked", "fail contents: headroom")
def raised_mark(disc, kit):
    return disc + box((12, -2, 1), (16, 2, 4))


@fault("schocken", "base", "fail contents: lift out")
def collar_above_the_stack(base, kit):
    return base + tube(8, 10, rim(kit) - 1.5, rim(kit) - 0.5)


@fault("schocken", "base", "fail contents: widest way out")
def finger_slot_down_to_the_floor(base, kit):
    return base - box((20, -10, 2.4), (40, 10, 30))


@fault("schocken", "base", "fail contents: widest way out")
def hole_in_the_floor(base, kit):
    return base - box((-8.5, -27.5, -1), (8.5, -10.5, 3))


@fault("schocken", "base", "fail contents: finger room")
def finger_slots_walled_up(base, kit):
    return base + tube(28.8, 31, 5, rim(kit) - 1)


@fault("schocken", "base", "fail contents: room")
def dice_bay_filled(base, kit):
    return base + box((-3, -22, 1), (3, -16, 6))


@fault("five-dice", "lid", "fail contents: widest way out")
def window_in_the_lid(lid, kit):
    return lid - Manifold.cylinder(10, 11)


@fault("schocken", "base", "fail printability: wall", case=quick)
def paper_thin_wall(base, kit):
    return base - (tube(29.1, 40, 25, 45) ^ box((-12, 0, 0), (12, 40, 100)))


@fault("covered", "board", "fail printability: wall")
def small_thin_spot_in_a_large_floor(board, kit):
    return board - box((11, -21, 0.4), (13, -19, 3))


@fault("schocken", "lid", "fail printability: overhang")
def brim_in_mid_air(lid, kit):
    return lid + tube(9, 16, 10, 12)


@fault("covered", "flap-3", "fail printability: overhang")
def slope_past_45_degrees(flap, kit):
    return flap - box((-20, 0, -10), (20, 10, 0)).rotate((32, 0, 0)).translate((0, 27, 0))


@fault("covered", "board", "fail printability: bridge")
def wide_window(board, kit):
    return board - box((-40, -90, 4), (-24, -55, 8))


@fault("schocken", "disc", "fail printability: bed contact")
def disc_on_a_small_foot(disc, kit):
    return disc.trim_by_plane((0, 0, 1), 0.5) + box((14, -1, 0), (16, 1, 1))


@fault("covered", "lid", "fail printability: bed room")
def larger_than_the_bed(cover, kit):
    return cover.scale((2, 1, 1))


@fault("schocken", "disc", "fail mesh: one body")
def disc_in_halves(disc, kit):
    return disc - box((-1, -30, -1), (1, 30, 4))


@fault("five-dice", "die", "fail balance: centre of mass", case=quick)
def loaded_die(die, kit):
    return die - Manifold.cylinder(2, 1.5, 1).translate((0, 0, 0))


@fault("five-dice", "die", "fail balance: sides")
def flat_die(die, kit):
    return die.scale((0.85, 1, 1))


@fault("five-dice", "die", "fail balance: faces")
def skewed_die(die, kit):
    return die.transform([[0.9, 0.1, 0, 0], [0.1, 0.9, 0, 0], [0, 0, 0.98, 0]])


@fault("five-dice", "die", "fail balance: faces")
def die_with_four_edges_shaved(die, kit):
    return die ^ Manifold.cylinder(16, 8.6, 8.6, 96)


@fault("shut-the-box-9", "board", "fail contents: widest way out")
def hole_in_an_open_well(board, kit):
    return board - box((40, -50, -1), (57, -33, 5))


@fault("shut-the-box-9", "board", "fail contents: widest way out")
def no_front_wall(board, kit):
    return board - box((-88, -90, 3), (88, -50, 40))


@fault("shut-the-box-9", "board", "fail contents: widest way out")
def front_wall_that_a_die_rolls_over(board, kit):
    return board - box((-88, -90, 8), (88, -50, 40))


@fault("schocken", "lid", "fail printability: wall")
def fin_too_tall_to_be_lettering(lid, kit):
    return lid + box((16, -0.3, 2), (26, 0.3, 7))


@fault("schocken", "base", "fail printability: overhang")
def ledge_too_deep_to_be_lettering(base, kit):
    return base + box((-3, 30, 30), (3, 33.5, 36))


@fault("covered", "board", "fail hinge: open stop", "fail standing: lean", case=quick)
def missing_stop(board, kit):
    return board - at_hinge(kit, (-9.3, 3, -30), (9.3, 30, 30))


@fault("covered", "board", "fail hinge: shut stop")
def missing_deck(board, kit):
    return board - at_hinge(kit, (-9.3, -30, -8), (9.3, -3, 30))


@fault("covered", "board", "fail standing: lean", "fail hinge: swing")
def stop_too_far_forward(board, kit):
    return board + at_hinge(kit, (-5, 4, -6), (5, 9, 8))


@fault("covered", "flap-3", "fail standing: lean")
def nose_heavy_flap(flap, kit):
    return flap + box((-8, 23, 3), (8, 29, 16))


@fault("covered", "board", "fail hinge: swing")
def pimple_on_a_divider(board, kit):
    return board + at_hinge(kit, (8.6, -12, 1), (9.8, -10, 3))


@fault("covered", "board", "fail hinge: dividers")
def missing_divider(board, kit):
    return board - at_hinge(kit, (9, -40, -5), (11.5, 20, 30))


@fault("covered", "flap-3", "fail hinge: swing")
def wide_flap(flap, kit):
    return flap.scale((1.1, 1, 1))


@fault("covered", "flap-3", "warn hinge: side gap")
def slightly_wide_flap(flap, kit):
    return flap.scale((1.02, 1, 1))


@fault("covered", "flap-3", "fail hinge: swing")
def wings_that_reach_the_neighbours(flap, kit):
    return flap + box((-12, 26, 0), (12, 29, 2))


@fault("covered", "flap-3", "fail hinge: axle play")
def blocked_hole_in_a_flap(flap, kit):
    return flap + box((2, -2, 1), (2.4, 2, 5.4))


@fault("covered", "board", "fail hinge: axle play")
def blocked_hole_in_a_divider(board, kit):
    return board + at_hinge(kit, (9.8, -2, -2), (10.6, 2, 2))


@fault("covered", "flap-3", "fail hinge: axle play")
def hole_cut_open(flap, kit):
    return flap - box((-20, -1.2, 3.3), (20, 1.2, 10))


@fault("covered", "keeper", "fail contents: held in")
def keeper_with_a_hole_for_the_axle(keeper, kit):
    for copy in ("keeper-1", "keeper-2"):
        keeper -= moved(
            Manifold.cylinder(400, 1.3, 1.3, 16, True), np.linalg.inv(kit.matrix(copy)) @ kit.matrix("axle")
        )
    return keeper


@fault("covered", "board", "fail contents: room")
def felt_recess_filled(board, kit):
    return board + box((-20, -50, 1), (20, -45, 3))


@fault("covered", "board", "fail contents: finger room")
def no_room_under_the_tips(board, kit):
    return board + at_hinge(kit, (-9, -31, -18), (9, -20, -1))


@fault("covered", "lid", "fail slide: detent", case=quick)
def bumps_filed_off(cover, kit):
    edge = bounds(cover)[1, 0] - 0.8
    bevelled = box((-edge, -1, -1), (edge, 500, 0.9)) + box((1.7 - edge, -1, 2.59), (edge - 1.7, 500, 2.6))
    return cover ^ bevelled.hull()


@fault("covered", "lid", "fail slide: detent")
def spring_slits_filled(cover, kit):
    (left, _, _), (right, back, _) = bounds(cover)
    return cover + box((left + 3, back - 20, 0), (right - 3, back - 1, 2.6))


@fault("covered", "lid", "fail slide: travel")
def wide_cover(cover, kit):
    return cover.scale((1.01, 1, 1))


@fault("covered", "lid", "fail overlap: between parts")
def small_pimple_on_a_cover_that_rests_on_a_large_face(cover, kit):
    # Rounding presses the cover into its floor by a hair, which joins the pimple to a wide film.
    kit.json["poses"]["packed"]["lid"][2][3] -= 1e-6
    kit.save_json()
    edge = bounds(cover)[1, 0] - 0.8
    return cover + box((edge - 1, 30, 0), (edge + 1, 31, 0.9))


@fault("covered", "lid", "warn slide: side play")
def slightly_wide_cover(cover, kit):
    return cover.scale((1.003, 1, 1))


@fault("covered", "lid", "fail slide: travel")
def knob_under_the_cover(cover, kit):
    return cover.translate((0, 0, 2)) + box((-1, 20, 0), (1, 21, 3))


@fault("covered", "board", "fail slide: guided")
def lip_broken_off(board, kit):
    floor = kit.matrix("lid", "packed")[2, 3]
    return board - box((0, -100, floor + 1), (100, 100, 50))


@fault("schocken", "lid", "warn printed play: thread", case=quick)
def slightly_shrunken_lid(lid, kit):
    return lid.scale((0.95, 0.95, 1))


@fault("five-dice", "cup", "warn printed play: thread")
def slightly_oval_cup(cup, kit):
    return cup.scale((1.009, 1, 1))


@fault("covered", "flap-3", "warn printed play: axle hole")
def bush_in_the_hole(flap, kit):
    return flap + tube(0.92, 2.2, 2, 4).rotate((0, 90, 0)).translate((0, 0, 3.3))


@fault("schocken", "base", "warn load path: section", case=quick)
def post_filled_in(base, kit):
    return base + Manifold.cylinder(rim(kit) - 1, 8, 8, 96) + Manifold.cylinder(rim(kit) + 14, 4, 4, 96)


@fault("schocken", "base", "warn load path: section", "fail printability: wall")
def stud_bored_out(base, kit):
    return base - Manifold.cylinder(rim(kit) + 10, 4.5, 4.5, 96)


@fault("shut-the-box-9", "board", "warn dice in view: top face")
def front_wall_that_hides_a_die(board, kit):
    front = bounds(board)[0, 1]
    return board + box((-20, front, 10), (20, front + 2.7, 24))


@fault("shut-the-box-9", "flap-5", "warn dice in view: top face")
def flap_that_juts_out_over_a_die(flap, kit):
    return flap + box((-8, 25, 0), (8, 47, 3.6))


@fault("capped", "lid", "fail slide: detent")
def cap_without_bumps(cap, kit):
    half = bounds(cap)[1, 0] - 1.8
    return cap - box((-half, -20, 2), (half, 0, 30))


@fault("capped", "lid", "fail slide: detent")
def cap_with_its_slits_filled(cap, kit):
    half = bounds(cap)[1, 0] - 1
    return cap + box((-half, -40, 0), (half, 0, 1.6))


@fault("capped", "lid", "fail slide: guided")
def cap_without_its_back(cap, kit):
    return cap.trim_by_plane((0, -1, 0), 8 - bounds(cap)[1, 1])


@fault("capped", "board", "fail slide: detent")
def rim_without_a_ledge(board, kit):
    half = bounds(board)[1, 0] - 0.9
    return board - (box((-99, -20, 0), (99, 0, 40)) - box((-half, -20, 0), (half, 0, 40)))


@fault("cupped", "base", "fail contents: finger room")
def fence_round_the_bays(base, kit):
    return base + tube(28.4, 29.6, 7, 12)


@fault("cupped", "lid", "fail contents: widest way out")
def cup_cut_short_on_one_side(cup, kit):
    return cup - box((-12, -50, 58), (12, 50, 100))


@fault("caddy", "base", "fail contents: tilted")
def socket_cut_down_to_a_lip(base, kit):
    x, y, _ = kit.matrix("cup-1")[:3, 3]
    return base - tube(30, 37.3, 16, 50).translate((x, y, 0))


@fault("caddy", "cup", "fail contents: tilted")
def cup_with_a_window_beside_its_dice(cup, kit):
    return cup - box((-50, -14, 3), (0, 14, 22))


@pytest.mark.parametrize(("name", "part", "edit", "expected"), FAULTS)
def test_the_right_check_names_the_fault(copy_of, name, part, edit, expected):
    kit = copy_of(name)
    kit.replace(part, edit(kit.solid(part), kit))
    remarks = [finding for finding in stammtisch.check(kit.folder) if finding.status != "pass"]
    assert set(expected) <= {f"{each.status} {each.name}: {each.aspect}" for each in remarks}
    assert all(each.detail.translate("de") != each.message for each in remarks)
    assert all(each.message and math.isfinite(each.measured) for each in remarks)
    if all(each.startswith("warn") for each in expected):
        assert [each.message for each in remarks if each.status == "fail"] == []


@pytest.mark.long
def test_a_part_that_the_generator_lifts_off_the_bed_fails(monkeypatch, tmp_path):
    def lifted(*arguments, disc=discs.disc):
        return Workpiece(disc(*arguments).solid.translate((0, 0, 0.05)))

    monkeypatch.setattr(discs, "disc", lifted)
    kit = stammtisch.build("schocken", discs=2)
    for findings in (kit.findings, stammtisch.check(kit.write(tmp_path, formats=["stl"], force=True))):
        (lifted_part,) = (each for each in findings if (each.aspect, each.status) == ("on the bed", "fail"))
        assert (lifted_part.subject, lifted_part.measured) == ("disc", 0.05)


@pytest.mark.parametrize(("aspect", "kept"), [("watertight", np.s_[1:]), ("winding", np.s_[:, ::-1])])
def test_a_broken_mesh_is_named(copy_of, aspect, kept):
    kit = copy_of("schocken")
    mesh = kit.mesh("lid")
    mesh.faces = mesh.faces[kept]
    mesh.export(kit.stl("lid"))
    failed = [(each.subject, each.aspect) for each in stammtisch.check(kit.folder) if each.status == "fail"]
    assert failed == [("lid", aspect)]
