"""Lengths in two and three dimensions, in millimetres."""

import math

Point = tuple[float, float]
Size = tuple[float, float, float]


def show_size(size: tuple[float, ...], separator: str = " × ", decimals: int = 2) -> str:
    return separator.join(f"{round(side, decimals):g}" for side in size)


def exact(length: float) -> float:
    """Without the noise that arithmetic leaves in the last digits."""
    return round(length, 6)


def rounded_up(length: float, step: float) -> float:
    return exact(math.ceil(exact(length / step)) * step)
