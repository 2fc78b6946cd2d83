"""Lengths in two and three dimensions, in millimetres."""

Point = tuple[float, float]
Size = tuple[float, float, float]


def show_size(size: tuple[float, ...], separator: str = " × ", decimals: int = 2) -> str:
    return separator.join(f"{round(side, decimals):g}" for side in size)
