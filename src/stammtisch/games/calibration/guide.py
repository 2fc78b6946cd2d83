"""How to read the calibration print."""

from stammtisch.games.calibration.plan import flap_trials, keeper_trials, nut_trials
from stammtisch.games.calibration.settings import Settings
from stammtisch.toolkit import (
    M12,
    AssemblyStep,
    Guide,
    Page,
    Passage,
    Phrases,
    Trial,
    as_flag,
    holding_clearance,
)


def guide(settings: Settings) -> Guide:
    nuts, flaps, keepers = nut_trials(settings), flap_trials(settings), keeper_trials(settings)
    holding = holding_clearance(M12.pitch)
    say = Phrases("calibration", settings.language, axle=settings.axle, holding=holding)

    def tried(step: str, trials: list[Trial], *besides: str) -> AssemblyStep:
        loosest = trials[-1]
        shown = (loosest.joint.fixed, loosest.part.name, *besides)
        return AssemblyStep(say(f"steps.{step}", loosest=loosest.sample.number), loosest.pose, shown)

    process = " ".join(f"{as_flag(name)} {value}" for name, value in settings.process)
    steps = (
        tried("nuts", nuts),
        tried("flaps", flaps, "axle"),
        tried("keepers", keepers),
        AssemblyStep(
            say("steps.save", process=process), shown=tuple(nut.part.name for nut in nuts), from_above=True
        ),
    )
    doubtful = [trial.part.name for trial in (*nuts, *flaps) if trial.sample.is_doubtful]
    advice = [
        Passage(say("advice.none_heading"), say.each("advice.none")),
        Passage(say("advice.finer_heading"), say.each("advice.finer")),
    ]
    if doubtful:
        advice.insert(0, Passage(say("advice.marked_heading"), say.each("advice.marked", parts=doubtful)))
    pages = (Page(say("advice.title"), tuple(advice)),)
    return Guide(say("title"), say.table("parts"), steps, pages, steps_heading=say("steps.heading"))
