"""Photos of plain solids, against what geometry says they must show."""

import numpy as np
import pytest
from manifold3d import Manifold
from scipy import ndimage

from stammtisch.base import frames
from stammtisch.drawing.line_drawing import Body, Camera, render
from stammtisch.drawing.photo.rendering import photograph
from stammtisch.drawing.photo.surfaces import corner_normals
from stammtisch.measuring.meshes import as_mesh, make_mesh

SIZE = (400, 360)
RED, BLUE = "#c03020", "#2030c0"
STRAIGHT_ON = Camera(azimuth=0, elevation=40)


def body(solid, colour=RED, **place):
    return Body(as_mesh(solid), frames.move(**place), colour)


def pixels(bodies, camera=STRAIGHT_ON, draw=photograph):
    return np.array(draw(bodies, SIZE, camera)).astype(int)


def is_red(picture):
    return picture[..., 0] > picture[..., 2] + 20


def across_the_wall(picture):
    """The red of a row below the middle of the solid, without its silhouette."""
    rows = np.flatnonzero(is_red(picture).any(axis=1))
    row = rows[len(rows) * 2 // 3]
    return picture[row, is_red(picture)[row], 0][15:-15]


def test_a_cylinder_has_no_bands():
    # 48 sides miss a circle of 5 mm radius by 0.011 mm.
    post = [body(Manifold.cylinder(12, 5, 5, 48))]
    smooth, flat = (across_the_wall(pixels(post, draw=draw)) for draw in (photograph, render))
    assert np.ptp(smooth) > 50
    assert np.abs(np.diff(smooth)).max() <= 2 < np.abs(np.diff(flat)).max()


def test_wide_facets_stay_flat_at_the_same_angle():
    # These turn by 7.5° as well, but are 4 mm wide.
    prism = as_mesh(Manifold.cylinder(12, 30, 30, 48))
    assert np.abs(corner_normals(prism) - prism.face_normals[:, None]).max() < 1e-5


def test_a_fillet_is_round_and_the_faces_beside_it_are_flat():
    posts = [Manifold.cylinder(10, 2, 2, 32).translate((x, y, 0)) for x in (-15, 15) for y in (-15, 15)]
    block = as_mesh(Manifold.batch_hull(posts))
    normals, is_flat = corner_normals(block), np.abs(block.face_normals).max(axis=1) > 0.9999
    assert np.abs(normals - block.face_normals[:, None])[is_flat].max() < 1e-5

    corners = block.triangles[~is_flat][..., :2]
    outwards = (corners - corners.clip(-15, 15)) / 2
    is_inner = np.abs(outwards).max(axis=2) < 0.9999
    assert is_inner.any()
    assert np.abs(normals[~is_flat][..., :2] - outwards)[is_inner].max() < 1e-3


def test_a_cube_shows_three_even_faces():
    picture = pixels([body(Manifold.cube((30, 30, 30)))], Camera(azimuth=40, elevation=35))
    red = picture[..., 0]
    spread = ndimage.maximum_filter(red, 7) - ndimage.minimum_filter(red, 7)
    faces, count = ndimage.label(is_red(picture) & (spread <= 2))
    assert count == 3
    assert (faces > 0).sum() > 0.8 * is_red(picture).sum()
    assert all(red[faces == face].std() < 3 for face in (1, 2, 3))


def test_a_shadow_falls_away_from_the_light_and_fades_to_white():
    picture = pixels([body(Manifold.cylinder(40, 15, 15, 96))])
    wall = across_the_wall(picture)
    assert wall[0] > wall[-1] + 30, "the light comes from the left"

    is_table = ~ndimage.binary_dilation(is_red(picture), iterations=6)
    shadow = np.where(is_table, 255 - picture[..., 0], 0)
    middle = round(np.nonzero(is_red(picture))[1].mean())
    assert shadow[:, middle:].sum() > 3 * shadow[:, :middle].sum()
    assert shadow.max() > 50
    assert np.abs(np.diff(shadow))[is_table[:, 1:] & is_table[:, :-1]].max() <= 4
    shadow[6:-6, 6:-6] = 0
    assert not shadow.any()


def test_one_part_shades_another():
    picture = pixels([body(Manifold.cube((120, 80, 2), True)), body(Manifold.cylinder(30, 8, 8, 64), BLUE)])
    rows, columns = np.nonzero(picture[..., 2] > picture[..., 0] + 20)
    row = rows.max() - 20
    left, right = picture[row, [columns.min() - 15, columns.max() + 15], 0]
    assert right < 0.8 * left


def test_nearer_things_are_larger():
    ball = Manifold.sphere(20, 64)
    picture = pixels([body(ball, RED, y=-80), body(ball, BLUE, y=80)])
    near, far = is_red(picture).sum(), is_red(picture[..., ::-1]).sum()
    # The eye is 673 mm from the middle, and each ball 80 mm × cos 40° = 61 mm nearer or farther.
    assert np.sqrt(near / far) == pytest.approx((673 + 61) / (673 - 61), rel=0.03)


def test_a_groove_is_shaded_by_its_depth_alone():
    def floor_of(depth):
        block = Manifold.cube((20, 20, 10), True) - Manifold.cube((2, 30, 2 * depth), True).translate(
            (0, 0, 5)
        )
        return pixels([body(block)], Camera(azimuth=0, elevation=85))[SIZE[1] // 2, :, 0]

    shallow, deep = floor_of(0.3), floor_of(1.2)
    middle = slice(SIZE[0] // 2 - 40, SIZE[0] // 2 + 40)
    assert shallow[middle].max() > shallow[middle].min() > deep[middle].min() > 0.4 * deep[middle].max()


def test_a_mesh_with_a_hole_gives_the_same_photo_twice():
    """A kit that fails its checks can be written by force."""
    ball = as_mesh(Manifold.sphere(10, 32))
    first, second = (
        pixels([Body(make_mesh(ball.vertices, ball.faces[5:]), frames.move(), RED)]) for _ in range(2)
    )
    assert is_red(first).any()
    assert (first == second).all()
