"""The settings of a game with a screw lid."""

from collections.abc import Iterator
from typing import ClassVar

from stammtisch.base.messages import Message
from stammtisch.printing.play import automatic_clearance
from stammtisch.printing.rules import MAX_THREAD_CLEARANCE
from stammtisch.settings.common import GameSettings
from stammtisch.settings.declarations import setting
from stammtisch.settings.shared import clearance_setting


class ScrewLidSettings(GameSettings):
    pitch: ClassVar[float]

    clearance: float | None = clearance_setting()
    spare_lids: tuple[float, ...] = setting(
        (), topic="fit", low=0, high=MAX_THREAD_CLEARANCE, unit="mm", kind="numbers"
    )

    @property
    def lid_clearance(self) -> float:
        return automatic_clearance(self.layer_height) if self.clearance is None else self.clearance

    def automatic_values(self) -> dict[str, float]:
        return {"clearance": self.lid_clearance}

    def notices(self) -> Iterator[Message]:
        if self.lid_clearance in self.spare_lids:
            yield Message("notice.spare_is_the_lid", clearance=self.lid_clearance)
