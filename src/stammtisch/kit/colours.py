"""Parts have roles, and roles have colours."""

from enum import StrEnum

GREEN = "#3f7d5c"
AMBER = "#d9a441"
CREAM = "#eadfc4"
RED = "#b8433a"
BROWN = "#96633c"
WHITE = "#f4f2ec"
INK = "#26221e"


class Role(StrEnum):
    BASE = "base"
    LID = "lid"
    DISC = "disc"
    DISC_MARKED = "disc-marked"
    BOARD = "board"
    FLAP = "flap"
    KEEPER = "keeper"
    CUP = "cup"
    DIE = "die"
    LETTERING = "lettering"


COLOURS = {
    Role.BASE: GREEN,
    Role.LID: AMBER,
    Role.DISC: CREAM,
    Role.DISC_MARKED: RED,
    Role.BOARD: BROWN,
    Role.FLAP: CREAM,
    Role.KEEPER: AMBER,
    Role.CUP: BROWN,
    Role.DIE: WHITE,
    Role.LETTERING: INK,
}
