"""Which pixels are ink, and which are ground.

The tints along the picture's edge are its ground. On that may stand a field, such as a shield or a badge,
which has a ground of its own and keeps only its outline. Of an ink that lies within another, one becomes
ground. Inks that only touch are parted by a line.
"""

from collections.abc import Iterator

import numpy as np
from manifold3d import CrossSection
from scipy import ndimage

from stammtisch.artwork.logo.tints import LabelledImage, Labels, Mask
from stammtisch.base.frames import Array

# As shares of a picture's or a field's longer side.
_FRAME = 0.012
_RIM = 0.025
_OUTLINE = 0.022
_PARTING = 0.018
_LINE = 0.016
_SMALLEST_FIELD = 0.15
# In pixels. The noise of a JPEG is finer.
_FINE_LINE = 7
# As shares of a rim, and of a field's area and hull.
_GROUND_SHARE = 0.2
_LEAST_MOTIF = 0.02
_LEAST_CHARGE = 0.005
_BROAD = 0.4
_LEAST_BESIDE_TWO_GROUNDS = 0.08
_FIELD_FILLS_HULL = 0.9
_LEAST_CLEAR = 0.005
_PAPER = 0.9


def ink_of(picture: LabelledImage) -> Mask:
    ground = _outer_ground(picture)
    ink = ~picture.where(ground)
    outlines = np.zeros_like(ink)
    for box, body in _pieces(ndimage.binary_fill_holes(ink), _SMALLEST_FIELD):
        local = LabelledImage(picture.labels[box], picture.colours)
        shares = _shares(local, body)
        inks = [tint for tint, share in enumerate(shares) if share >= _LEAST_MOTIF and tint not in ground]
        if len(inks) > 1 and _is_a_field(body):
            depth = _depth(body) / max(body.shape)
            rim = body & (depth > _FRAME) & (depth < _FRAME + _RIM)
            charges = body & ~local.where([*picture.clear, *_ground_at(local, rim, body, picture.clear)])
            if (charges & (depth > _FRAME + _RIM)).sum() > _LEAST_CHARGE * body.sum():
                ink[box][body] = charges[body]
                outlines[box] |= body & (depth < _OUTLINE)
        elif len(inks) > 1:
            # In a coloured drawing, white is its paper.
            paper = [tint for tint in inks if picture.lightness(tint) > _PAPER]
            ink[box] &= ~(body & local.where(paper))
    for tint in np.unique(picture.labels[ink]).tolist():
        for box, area in _pieces(ink & (picture.labels == tint), _SMALLEST_FIELD / 2):
            _set_off_its_contents(LabelledImage(picture.labels[box], picture.colours), tint, area, ink[box])
    return (ink & ~_partings(picture.labels, ink)) | outlines


def _pieces(mask: Mask, smallest: float) -> Iterator[tuple[tuple[slice, ...], Mask]]:
    """Each connected one that is large enough, within its box and a pixel more."""
    numbers, _ = ndimage.label(mask)
    for number, tight in enumerate(ndimage.find_objects(numbers), start=1):
        if max(side.stop - side.start for side in tight) >= smallest * max(mask.shape):
            box = tuple(slice(max(side.start - 1, 0), side.stop + 1) for side in tight)
            yield box, numbers[box] == number


def _set_off_its_contents(picture: LabelledImage, tint: int, area: Mask, ink: Mask) -> None:
    """In `ink`, a light field such as a banner gives way to what is on it. Else that is cut out of it."""
    filled = ndimage.binary_fill_holes(area)
    contents = filled & ink & (picture.labels != tint)
    # What borders on ground is the outline of a hole.
    beside_ground = ndimage.maximum_filter(ndimage.minimum_filter(~ink, _FINE_LINE), _FINE_LINE + 2)
    contents &= ~ndimage.binary_propagation(contents & beside_ground, mask=contents)
    if area.sum() < _BROAD * filled.sum() or not contents.any():
        return
    shares = _shares(picture, contents)
    is_lighter = picture.lightness(tint) > picture.lightness(int(shares.argmax()))
    if is_lighter and contents.sum() > 2 * _LEAST_MOTIF * filled.sum() and _is_a_field(filled):
        ink[filled] = (contents | (_depth(filled) <= _FINE_LINE))[filled]
    else:
        # Fine lines of shading would only blur a figure.
        cores = ndimage.minimum_filter(contents, _FINE_LINE)
        ink &= ~ndimage.binary_propagation(cores, mask=contents)


def _shares(picture: LabelledImage, area: Mask) -> Array:
    return np.bincount(picture.labels[area], minlength=len(picture.colours)) / max(area.sum(), 1)


def _depth(body: Mask) -> Array:
    return np.asarray(ndimage.distance_transform_edt(np.pad(body, 1))[1:-1, 1:-1])


def _outer_ground(picture: LabelledImage) -> list[int]:
    """It is looked for a little inside the edge, where a frame may run."""
    whole = np.ones(picture.labels.shape, dtype=bool)
    if picture.clear and _shares(picture, whole)[picture.clear].sum() > _LEAST_CLEAR:
        return picture.clear
    outer, inner = (max(1, round(share * min(whole.shape))) for share in (_FRAME, _FRAME + _RIM))
    rim = np.zeros_like(whole)
    rim[outer:-outer, outer:-outer] = True
    rim[inner:-inner, inner:-inner] = False
    return [*picture.clear, *_ground_at(picture, rim, whole, picture.clear)]


def _ground_at(picture: LabelledImage, rim: Mask, area: Mask, known: list[int]) -> list[int]:
    """The tints that fill a rim, as far as they leave a motif. In doubt, the lighter one is the ground."""
    on_the_rim, overall = _shares(picture, rim), _shares(picture, area)
    tints = sorted(range(len(overall)), key=lambda tint: -on_the_rim[tint] * (1 + picture.lightness(tint)))
    ground = tints[:1]
    for tint in tints[1:]:
        left_over = 1 - overall[list({*known, *ground, tint})].sum()
        if on_the_rim[tint] >= _GROUND_SHARE and left_over >= _LEAST_BESIDE_TWO_GROUNDS:
            ground.append(tint)
    return ground


def _is_a_field(body: Mask) -> bool:
    edge = np.argwhere(body & ~ndimage.binary_erosion(body)).astype(float)
    return bool(body.sum() >= _FIELD_FILLS_HULL * CrossSection.hull_points(edge).area())


def _partings(labels: Labels, ink: Mask) -> Mask:
    """Lines between areas of different inks. A line that is drawn there already belongs to its neighbours."""
    side = max(ink.shape)
    inks = np.where(ink, labels + 1, 0)
    window = round(_LINE * side)
    is_area = ndimage.minimum_filter(inks, window) == ndimage.maximum_filter(inks, window)
    if len(np.unique(inks[is_area & ink])) < 2:
        return np.zeros_like(ink)
    rows, columns = ndimage.distance_transform_edt(~is_area, return_distances=False, return_indices=True)
    areas = inks[rows, columns] * ink
    highest = ndimage.maximum_filter(areas, 2)
    lowest = ndimage.minimum_filter(np.where(areas, areas, highest.max()), 2)
    borders = highest > lowest
    if not borders.any():
        return np.zeros_like(ink)
    return np.asarray(ndimage.distance_transform_edt(~borders) < _PARTING * side / 2)
