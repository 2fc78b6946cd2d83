"""How to read the calibration print."""

from stammtisch.core.guide import Guide, Step
from stammtisch.core.phrases import Phrases
from stammtisch.games.calibration.dimensions import mark
from stammtisch.games.calibration.settings import Settings


def guide(settings: Settings) -> Guide:
    clearances = settings.series("clearance")
    nuts = tuple(f"nut-{mark(clearance)}" for clearance in clearances)
    say = Phrases(__file__, settings.language, loosest=mark(clearances[-1]), axle=settings.axle)
    steps = (
        Step(say("steps.nuts"), f"{nuts[-1]} on the post", ("post", nuts[-1])),
        Step(say("steps.holes"), shown=("axle-gauge",)),
        Step(say("steps.save"), shown=nuts, from_above=True),
    )
    return Guide(say("title"), say.table("parts"), steps, steps_heading=say("steps.heading"))
