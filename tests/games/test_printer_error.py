"""Default parts work at both ends of the range of printer error, which is put into their exported meshes."""

import itertools

import numpy as np
import pytest
from manifold3d import JoinType, Manifold, OpType

from mating import NOTHING
from support import bounds, box, long, moved, shared_volume, turned

LOOSE, TIGHT = -0.10, 0.25
PLATES = [("covered", "keeper-1"), ("covered", "lid"), ("capped", "lid")]
PLA_STRAIN = 0.012


def union(solids):
    return Manifold.batch_boolean(solids, OpType.Add)


def misprinted(kit, copy_id, growth, pose=None, near=None, step=0.05):
    """A copy in its place, grown in the x and y of the bed. Only what is `near` another solid is kept."""
    matrix, solid = kit.matrix(copy_id, pose), kit.placed(copy_id, pose)
    if near is not None:
        solid ^= box(*(bounds(near) + np.array([[-2], [2]])))
    solid = moved(solid, np.linalg.inv(matrix))
    bottom, top = bounds(solid)[:, 2]
    slabs = [
        solid.slice(z + step / 2).offset(growth, JoinType.Miter).extrude(0.999 * step).translate((0, 0, z))
        for z in np.arange(bottom, top - step / 2, step)
    ]
    return moved(union(slabs), matrix)


def shifted(solid, direction, distance):
    return solid.translate(tuple(np.multiply(direction, distance)))


def spring_zones(kit, copy_id, pose=None):
    part = next(each["part"] for each in kit.json["assembly"] if each["id"] == copy_id)
    zones = (each for each in kit.entry(part)["zones"] if each["kind"] == "spring")
    return [moved(Manifold.cube(z["size"], True), kit.matrix(copy_id, pose) @ z["matrix"]) for z in zones]


class Plate:
    """A keeper or a cover with its board. In its own coordinates, a spring lies along y and bends along x."""

    def __init__(self, kit, name, error):
        self.joint = kit.joint(name)
        pose = self.joint.get("pose")
        self.matrix = kit.matrix(name, pose)
        up = self.matrix[:3, 2]
        # Thick slices would turn a bevel into stairs. A cap has none, and a keeper's lips are upright.
        self.whole = misprinted(kit, name, error / 2, pose, step=0.25 if up[2] < -0.5 else 0.05)
        board = misprinted(kit, "board", error / 2, pose, near=self.whole, step=0.05 if up[2] > 0.5 else 0.25)
        # A keeper rests on the floor of a channel that is printed on end, so that floor grows too.
        self.board = shifted(board, -up, error / 2 * (1 - abs(up[2])))
        zones = spring_zones(kit, name, pose)
        self.spring, self.rigid = self.whole ^ zones[0], self.whole - zones[0] - zones[1]

    def meets_the_board(self, solid, way):
        return shared_volume(shifted(solid, self.joint["axis"], way), self.board) > NOTHING

    def bend(self):
        """How far the spring must yield on the way past its detent, and in which direction."""
        ways = np.linspace(self.joint["detent"], 0, 8)
        for bend, side in itertools.product(np.arange(0, 1.5, 0.04), (-1, 1)):
            bent = shifted(self.spring, side * self.matrix[:3, 0], bend)
            if not any(self.meets_the_board(bent, way) for way in ways):
                return bend, side * self.matrix[:3, 0]
        pytest.fail("No bend lets it pass.")


@pytest.mark.long
@pytest.mark.parametrize(("name", "moving"), PLATES)
def test_a_plate_slides_and_its_spring_lasts_on_a_tight_printer(shipped, name, moving):
    plate = Plate(shipped(name), moving, TIGHT)
    assert not any(
        plate.meets_the_board(plate.rigid, way) for way in np.linspace(0, plate.joint["travel"], 6)
    )
    bend, direction = plate.bend()
    # The bump is 3.5 mm from the spring's free end, and its root is as thick as its plain middle.
    spring = moved(plate.spring, np.linalg.inv(plate.matrix))
    first, last = bounds(spring)[:, 1]
    middle = spring ^ box((-200, (first + last) / 2 - 0.5, 0), (200, (first + last) / 2 + 0.5, 50))
    assert 1.5 * np.ptp(bounds(middle)[:, 0]) * bend / (last - first - 3.5) ** 2 <= PLA_STRAIN
    bent = shifted(moved(middle, plate.matrix), direction, bend)
    assert shared_volume(bent, plate.rigid) < NOTHING, "its slit has room for the bend"


@pytest.mark.parametrize(("name", "moving"), [PLATES[0], *(long(*each) for each in PLATES[1:])])
def test_a_plate_clicks_and_stays_in_on_a_loose_printer(shipped, name, moving):
    plate = Plate(shipped(name), moving, LOOSE)
    assert plate.bend()[0] >= 0.2
    for side in (-0.39, 0.39):
        lifted = shifted(shifted(plate.whole, plate.matrix[:3, 0], side), plate.matrix[:3, 2], 1)
        assert plate.meets_the_board(lifted, 0)


@pytest.mark.long
@pytest.mark.parametrize("error", [LOOSE, TIGHT])
def test_the_pieces_join_and_hold(shipped, error):
    kit = shipped("latched")
    for joint in (each for each in kit.json["joints"] if each.get("seam", {}).get("step") in (1, 3)):
        names = joint["moving"], joint["fixed"]
        between = box(*bounds(kit.placed(names[0]))) ^ box(*bounds(kit.placed(names[1])))
        piece, mate = (misprinted(kit, name, error / 2, near=between, step=0.1) for name in names)
        assert shared_volume(piece, mate) < NOTHING, "a latch has reached its notch"
        for shift in (np.multiply(joint["seam"]["across"], 1.5), (0, 0, 1.5), (0, 0, -1.5)):
            assert shared_volume(piece.translate(tuple(shift)), mate) > 1, "it cannot be pulled apart"
        if joint["detent"]:
            assert shared_volume(shifted(piece, joint["axis"], 2), mate) > 1, "the latch holds"
        for zone in (zone for name in names for zone in spring_zones(kit, name)):
            piece, mate = piece - zone, mate - zone
        for way in np.linspace(0, joint["travel"], 4):
            assert shared_volume(shifted(piece, joint["axis"], way), mate) < NOTHING, way


def test_a_flap_swings_between_its_dividers_on_a_tight_printer(shipped):
    kit = shipped("covered")
    joint = kit.joint("flap-2")
    knuckle = box((-12, -6, -6), (12, 6, 6)).translate(tuple(joint["origin"]))
    flap, board = (misprinted(kit, name, TIGHT / 2, near=knuckle) for name in ("flap-2", "board"))
    # The stops are met a few degrees sooner.
    for degrees in np.linspace(5, joint["degrees"] - 5, 5):
        assert shared_volume(turned(flap, degrees, joint), board) < NOTHING, degrees
    rod = Manifold.cylinder(30, joint["axle"] / 2, joint["axle"] / 2, 32, True).rotate((0, 90, 0))
    for name in ("flap-2", "board"):
        round_the_axle = misprinted(kit, name, TIGHT, near=knuckle)
        assert shared_volume(rod.translate(tuple(joint["origin"])), round_the_axle) < NOTHING, name


def test_a_flap_still_leans_back_when_it_sags_on_a_loose_printer(shipped):
    kit = shipped("covered")
    joint, flap = kit.joint("flap-2"), kit.placed("flap-2")
    centre = moved(
        Manifold.sphere(0.1).translate(tuple(kit.mesh("flap-2").center_mass)), kit.matrix("flap-2")
    )
    # At its stop, its centre of mass lies further behind the axle than both holes let it sag.
    behind = bounds(centre).mean(axis=0)[1] - joint["origin"][1]
    both_holes = joint["clearance"] + joint["fixed_clearance"] - 2 * LOOSE
    assert behind > both_holes
    stop = misprinted(kit, "board", LOOSE / 2, near=flap, step=0.2)
    assert shared_volume(turned(misprinted(kit, "flap-2", LOOSE / 2), -8, joint), stop) > 1


@pytest.mark.long
def test_discs_go_over_the_post_on_a_tight_printer(shipped):
    kit = shipped("schocken")
    disc = misprinted(kit, "disc-1", TIGHT / 2, step=0.2)
    base = misprinted(kit, "base", TIGHT / 2, near=disc + disc.translate((0, 0, 45)), step=0.2)
    for height in np.linspace(0.2, 45, 6):
        assert shared_volume(disc.translate((0, 0, height)), base) < NOTHING, height


def test_bought_dice_go_into_their_bays_on_a_tight_printer(shipped):
    kit = shipped("schocken")
    dice = union([moved(Manifold.cube((16, 16, 15.6), True), kit.matrix(f"die-{n}")) for n in (1, 2, 3)])
    assert shared_volume(dice, misprinted(kit, "base", TIGHT, near=dice, step=0.2)) < NOTHING


def test_printed_dice_go_into_their_cup_on_a_tight_printer(shipped):
    kit = shipped("five-dice")
    dice = [misprinted(kit, f"die-{n + 1}", TIGHT / 2, step=0.4) for n in range(5)]
    cup = misprinted(kit, "cup", TIGHT / 2, near=union(dice), step=0.4)
    for first, second in itertools.combinations([cup, *dice], 2):
        assert shared_volume(first, second.translate((0, 0, 0.4 * (first is cup)))) < NOTHING
