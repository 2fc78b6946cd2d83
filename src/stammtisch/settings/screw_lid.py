"""The settings of a game with a screw lid."""

from collections.abc import Iterator
from typing import ClassVar

from stammtisch.base.messages import Message
from stammtisch.base.terms import Change
from stammtisch.printing.play import (
    automatic_clearance,
    holding_clearance,
    loosest_good,
    thread_play,
    turning_clearance,
)
from stammtisch.printing.rules import MAX_CLEARANCE
from stammtisch.settings.common import GameSettings
from stammtisch.settings.declarations import setting
from stammtisch.settings.shared import clearance_setting


class ScrewLidSettings(GameSettings):
    pitch: ClassVar[float]

    clearance: float | None = clearance_setting()
    spare_lids: tuple[float, ...] = setting(
        (), topic="fit", low=0, high=MAX_CLEARANCE, unit="mm", kind="numbers"
    )

    @property
    def lid_clearance(self) -> float:
        return automatic_clearance(self.pitch, self.process) if self.clearance is None else self.clearance

    def automatic_values(self) -> dict[str, float]:
        return {"clearance": self.lid_clearance}

    def notices(self) -> Iterator[Message]:
        turning, holding = turning_clearance(self.layer_height), holding_clearance(self.pitch)
        if turning > holding:
            better = next(each for each in self.process.usual_layers if turning_clearance(each) <= holding)
            yield Message(
                "notice.layers_too_thick",
                layer=self.layer_height,
                clearance=holding,
                play=thread_play(holding, self.process),
                change=Change("layer_height", better),
            )
        loose = loosest_good(turning)
        if self.lid_clearance > loose:
            yield Message("notice.loose_clearance", clearance=self.lid_clearance, limit=loose)
        if self.lid_clearance in self.spare_lids:
            yield Message("notice.spare_is_the_lid", clearance=self.lid_clearance)
