"""Every size of the travel cup and its lid. Heights count from the cup's foot."""

import math
from dataclasses import dataclass

from stammtisch.cad.cup_sizes import RoundWall
from stammtisch.joints.screw.sizes import MAX_THREAD_CLEARANCE, ThreadSize

DICE = 5
DIE_PLAY = 0.5


@dataclass(frozen=True)
class TravelCupSize:
    mouth: float
    height: float

    FLOOR = 2.4
    RIB_HEIGHT = 1.8
    PITCH = 3.0
    FULL_TURNS = 4.5
    # The rim that hits the table is plain for this far.
    SMOOTH_RIM = 3.0
    LID_TOP = 2.4
    LEAD_IN = 0.8
    TALLEST_LABEL = 9.0
    LABEL_MARGIN = 4.6

    @property
    def inner_radius(self) -> float:
        return self.mouth / 2

    @property
    def outer_radius(self) -> float:
        return self.inner_radius + RoundWall.FULL

    @property
    def wall(self) -> RoundWall:
        """The patterned stretch of the wall, which ends where the lid begins."""
        return RoundWall(RoundWall.BAND, self.lid_bottom - self.LEAD_IN, self.inner_radius)

    @property
    def thread(self) -> ThreadSize:
        """The cup's thread. Its ridge stands on the wall, which keeps its full thickness."""
        depth = ThreadSize.DEPTH_PER_PITCH * self.PITCH
        return ThreadSize(2 * (self.outer_radius + depth), self.PITCH, self.FULL_TURNS)

    @property
    def thread_start(self) -> float:
        return self.height - self.SMOOTH_RIM - self.thread.length

    @property
    def lid_bottom(self) -> float:
        return self.thread_start - self.LEAD_IN

    @property
    def lid_top(self) -> float:
        return self.height + self.LID_TOP

    @property
    def lid_radius(self) -> float:
        return self.thread.major_radius + MAX_THREAD_CLEARANCE + RoundWall.FULL

    def dice_spots(self, edge: float) -> list[tuple[float, float, float]]:
        """Return (x, y, floor) for each packed die. They lie in layers of four if those fit, else of two."""
        half_step = (edge + DIE_PLAY) / 2
        free_radius = self.inner_radius - self.RIB_HEIGHT - DIE_PLAY
        rows = (-half_step, half_step) if (half_step + edge / 2) * math.sqrt(2) <= free_radius else (0,)
        layer = [(x, y) for y in rows for x in (-half_step, half_step)]
        return [(*layer[die % len(layer)], self.FLOOR + die // len(layer) * edge) for die in range(DICE)]
