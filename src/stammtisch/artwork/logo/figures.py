"""Guess which pixels of a picture of many colours are its figures, and which are their background.

The tints along the picture's edge are its background. On that may stand a field, such as a shield or a badge,
which has a background of its own and keeps only its outline. Where one ink lies within another, one of the
two becomes background. Inks that only touch are separated by a line.
"""

from collections.abc import Iterator

import numpy as np
from manifold3d import CrossSection
from scipy import ndimage

from stammtisch.artwork.logo.pixels import PAPER, Mask
from stammtisch.artwork.logo.tints import LabelledImage, Labels
from stammtisch.base.frames import Array

# These are shares of a picture's or a field's side.
_FRAME = 0.012
_RIM = 0.025
_OUTLINE = 0.022
_SEPARATOR = 0.018
_LINE = 0.016
_SMALLEST_FIELD = 0.15
# A fine line is so many pixels wide. The noise of a JPEG is finer.
_FINE_LINE = 7
# These are shares of an area: a rim's, a field's, or its convex hull's.
_BACKGROUND_SHARE = 0.2
_ALL_ROUND = 0.95
_LEAST_MOTIF = 0.02
_LEAST_EMBLEM = 0.005
_BROAD = 0.4
_LEAST_LEFT_OVER = 0.08
_FIELD_FILLS_HULL = 0.9
_LEAST_TRANSPARENT = 0.005


def figures_of(picture: LabelledImage) -> Mask:
    background = _outer_background(picture)
    ink = ~picture.mask_of(background)
    outlines = np.zeros_like(ink)
    for box, body in _large_pieces(ndimage.binary_fill_holes(ink), _SMALLEST_FIELD):
        local = LabelledImage(picture.labels[box], picture.colours)
        shares = _tint_shares(local, body)
        inks = [tint for tint, share in enumerate(shares) if share >= _LEAST_MOTIF and tint not in background]
        if len(inks) > 1 and _is_a_field(body):
            depth = _distance_to_edge(body) / max(body.shape)
            rim = body & (depth > _FRAME) & (depth < _FRAME + _RIM)
            field = _background_tints(local, rim, body)
            emblems = body & ~local.mask_of(field)
            # A ring on white paper is no field, and needs no second outline.
            is_bare = all(tint in background and picture.lightness(tint) > PAPER for tint in field)
            if not is_bare and (emblems & (depth > _FRAME + _RIM)).sum() > _LEAST_EMBLEM * body.sum():
                ink[box][body] = emblems[body]
                # A hole through which the picture's background shows belongs to the field's shape.
                solid = body & ~local.mask_of(picture.transparent)
                outlines[box] |= solid & (_distance_to_edge(solid) < _OUTLINE * max(body.shape))
        elif len(inks) > 1:
            # In a coloured drawing, white is the paper.
            paper = [tint for tint in inks if picture.lightness(tint) > PAPER]
            ink[box] &= ~(body & local.mask_of(paper))
    for tint in np.unique(picture.labels[ink]).tolist():
        for box, area in _large_pieces(ink & (picture.labels == tint), _SMALLEST_FIELD / 2):
            _set_off_contents(LabelledImage(picture.labels[box], picture.colours), tint, area, ink[box])
    return (ink & ~_separating_lines(picture.labels, ink)) | outlines


def _large_pieces(mask: Mask, smallest: float) -> Iterator[tuple[tuple[slice, ...], Mask]]:
    """Yield each large enough connected piece, as its bounding box plus a pixel, and its mask in that box."""
    numbers, _ = ndimage.label(mask)
    for number, tight in enumerate(ndimage.find_objects(numbers), start=1):
        if max(side.stop - side.start for side in tight) >= smallest * max(mask.shape):
            box = tuple(slice(max(side.start - 1, 0), side.stop + 1) for side in tight)
            yield box, numbers[box] == number


def _set_off_contents(picture: LabelledImage, tint: int, area: Mask, ink: Mask) -> None:
    """Change `ink` so that other inks within one tint's area stay visible.

    A light field, such as a banner, keeps only its outline and contents. Any other has the contents cut out.
    """
    filled = ndimage.binary_fill_holes(area)
    contents = filled & ink & (picture.labels != tint)
    # Ink that borders on the background is the outline of a hole.
    by_background = ndimage.maximum_filter(ndimage.minimum_filter(~ink, _FINE_LINE), _FINE_LINE + 2)
    contents &= ~ndimage.binary_propagation(contents & by_background, mask=contents)
    if area.sum() < _BROAD * filled.sum() or not contents.any():
        return
    shares = _tint_shares(picture, contents)
    is_lighter = picture.lightness(tint) > picture.lightness(int(shares.argmax()))
    if is_lighter and contents.sum() > 2 * _LEAST_MOTIF * filled.sum() and _is_a_field(filled):
        ink[filled] = (contents | (_distance_to_edge(filled) <= _FINE_LINE))[filled]
    else:
        # Fine lines of shading would only blur a figure.
        cores = ndimage.minimum_filter(contents, _FINE_LINE)
        ink &= ~ndimage.binary_propagation(cores, mask=contents)


def _tint_shares(picture: LabelledImage, area: Mask) -> Array:
    return np.bincount(picture.labels[area], minlength=len(picture.colours)) / max(area.sum(), 1)


def _distance_to_edge(body: Mask) -> Array:
    return np.asarray(ndimage.distance_transform_edt(np.pad(body, 1))[1:-1, 1:-1])


def _outer_background(picture: LabelledImage) -> list[int]:
    """Return the picture's background tints. They are sampled a little inside the edge, past any frame."""
    whole = np.ones(picture.labels.shape, dtype=bool)
    if picture.transparent and _tint_shares(picture, whole)[picture.transparent].sum() > _LEAST_TRANSPARENT:
        return picture.transparent
    outer, inner = (max(1, round(share * min(whole.shape))) for share in (_FRAME, _FRAME + _RIM))
    rim = np.zeros_like(whole)
    rim[outer:-outer, outer:-outer] = True
    rim[inner:-inner, inner:-inner] = False
    background = _background_tints(picture, rim, whole)
    first, on_the_rim = background[len(picture.transparent)], _tint_shares(picture, rim)
    if on_the_rim[background].sum() > _ALL_ROUND:
        return background
    # The drawing is cropped. Where no tint prevails, as on a flag, it fills the picture.
    return [first] if on_the_rim[first] > 0.5 or picture.lightness(first) > PAPER else []


def _background_tints(picture: LabelledImage, rim: Mask, area: Mask) -> list[int]:
    """Return the transparent tints, and those that fill the rim but leave a motif, favouring light ones."""
    on_the_rim, overall = _tint_shares(picture, rim), _tint_shares(picture, area)
    tints = sorted(range(len(overall)), key=lambda tint: -on_the_rim[tint] * (1 + picture.lightness(tint)))
    largest = int(overall.argmax())
    if on_the_rim[largest] < _BACKGROUND_SHARE and picture.lightness(largest) > PAPER:
        return [*picture.transparent, largest]  # The rim is a frame.
    background = [*picture.transparent, tints[0]]
    for tint in tints[1:]:
        left_over = 1 - overall[list({*background, tint})].sum()
        if on_the_rim[tint] >= _BACKGROUND_SHARE and left_over >= _LEAST_LEFT_OVER:
            background.append(tint)
    return background


def _is_a_field(body: Mask) -> bool:
    """Say whether a shape nearly fills its convex hull, as a shield or a badge does."""
    edge = np.argwhere(body & ~ndimage.binary_erosion(body)).astype(float)
    return bool(body.sum() >= _FIELD_FILLS_HULL * CrossSection.hull_points(edge).area())


def _separating_lines(labels: Labels, ink: Mask) -> Mask:
    """Return the lines that separate touching areas of different inks."""
    side = max(ink.shape)
    inks = np.where(ink, labels + 1, 0)
    window = round(_LINE * side)
    is_area = ndimage.minimum_filter(inks, window) == ndimage.maximum_filter(inks, window)
    if len(np.unique(inks[is_area & ink])) < 2:
        return np.zeros_like(ink)
    # A line that is already drawn between two areas counts as part of the nearer one.
    rows, columns = ndimage.distance_transform_edt(~is_area, return_distances=False, return_indices=True)
    areas = inks[rows, columns] * ink
    highest = ndimage.maximum_filter(areas, 2)
    lowest = ndimage.minimum_filter(np.where(areas, areas, highest.max()), 2)
    borders = highest > lowest
    if not borders.any():
        return np.zeros_like(ink)
    return np.asarray(ndimage.distance_transform_edt(~borders) < _SEPARATOR * side / 2)
