"""How to read the calibration print."""

from stammtisch.games.calibration.dimensions import mark
from stammtisch.games.calibration.plan import nut_name, on_the_post
from stammtisch.games.calibration.settings import Settings
from stammtisch.toolkit import AssemblyStep, Guide, Phrases


def guide(settings: Settings) -> Guide:
    clearances = settings.series("clearance")
    nuts = tuple(map(nut_name, clearances))
    say = Phrases("calibration", settings.language, loosest=mark(clearances[-1]), axle=settings.axle)
    steps = (
        AssemblyStep(say("steps.nuts"), on_the_post(nuts[-1]), ("post", nuts[-1])),
        AssemblyStep(say("steps.holes"), shown=("axle-gauge",)),
        AssemblyStep(say("steps.save"), shown=nuts, from_above=True),
    )
    return Guide(say("title"), say.table("parts"), steps, steps_heading=say("steps.heading"))
