"""Logos for the tests. Most show an F, which looks different in every turn and mirror."""

import io

import numpy as np
from manifold3d import CrossSection
from PIL import Image, ImageDraw

# In a picture of 100 × 100, whose y runs down.
F = [(25, 15), (80, 15), (80, 30), (42, 30), (42, 45), (68, 45), (68, 59), (42, 59), (42, 85), (25, 85)]
F_POINTS = " ".join(f"{x},{y}" for x, y in F)


def svg(content, root='xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"'):
    return f"<svg {root}>{content}</svg>".encode()


def f_on(ground, ink):
    return svg(f'<rect width="100" height="100" fill="{ground}"/><polygon points="{F_POINTS}" fill="{ink}"/>')


def f_picture(mode, ground, ink, side=400):
    picture = Image.new(mode, (side, side), ground)
    ImageDraw.Draw(picture).polygon([(x * side / 100, y * side / 100) for x, y in F], fill=ink)
    return picture


def saved(picture, kind, **options):
    buffer = io.BytesIO()
    picture.save(buffer, kind, **options)
    return buffer.getvalue()


def file_of(folder, data, name="logo.svg"):
    (folder / name).write_bytes(data)
    return folder / name


def normalised(region):
    left, bottom, right, top = region.bounds()
    return region.translate((-(left + right) / 2, -(bottom + top) / 2)).scale([1 / (top - bottom)] * 2)


def likeness_to_an_f(region):
    """The share of their joint area that both cover, with y upwards and whatever its size."""
    found, expected = normalised(region), normalised(CrossSection.even_odd([np.multiply(F, (1.0, -1.0))]))
    return (found ^ expected).area() / (found + expected).area()
