"""How to read the calibration print."""

from stammtisch.base.phrases import Phrases
from stammtisch.games.calibration.dimensions import mark
from stammtisch.games.calibration.settings import Settings
from stammtisch.kit.guide import AssemblyStep, Guide


def guide(settings: Settings) -> Guide:
    clearances = settings.series("clearance")
    nuts = tuple(f"nut-{mark(clearance)}" for clearance in clearances)
    say = Phrases("calibration", settings.language, loosest=mark(clearances[-1]), axle=settings.axle)
    steps = (
        AssemblyStep(say("steps.nuts"), f"{nuts[-1]} on the post", ("post", nuts[-1])),
        AssemblyStep(say("steps.holes"), shown=("axle-gauge",)),
        AssemblyStep(say("steps.save"), shown=nuts, from_above=True),
    )
    return Guide(say("title"), say.table("parts"), steps, steps_heading=say("steps.heading"))
