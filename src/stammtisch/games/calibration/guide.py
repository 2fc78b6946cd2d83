"""The guide that explains how to read the calibration print."""

from dataclasses import replace

from stammtisch.base.messages import Message, Phrasebook
from stammtisch.games.calibration.plan import trials_by_joint
from stammtisch.games.calibration.settings import CALIBRATED, Settings
from stammtisch.joints.samples import Trial
from stammtisch.joints.screw.sizes import M12, holding_clearance
from stammtisch.kit.guide import AssemblyStep, Guide, Page, Passage
from stammtisch.settings.declarations import as_flag


def guide(settings: Settings) -> Guide:
    return replace(_guide(settings, in_studio=False), for_the_studio=_guide(settings, in_studio=True))


def _guide(settings: Settings, in_studio: bool) -> Guide:
    rows = trials_by_joint(settings)
    first = next(iter(rows))
    holding = holding_clearance(M12.pitch, settings.layer_height)
    say = Phrasebook("calibration", settings.language, axle=settings.axle, holding=holding)

    def trial_step(joint: str, loosest: Trial) -> AssemblyStep:
        shown = (loosest.joint.fixed, loosest.part.name, *loosest.bought)
        setting = CALIBRATED[joint]
        title = Message("studio.field", title=Message(f"settings.{setting}.title"))
        step = say(f"steps.{joint}", loosest=loosest.sample.number, setting=title if in_studio else setting)
        return AssemblyStep(say("steps.first", step=step) if joint == first else step, loosest.pose, shown)

    flags = [f"{as_flag(name)} {value}" for name, value in settings.process]
    flags += [say(f"flags.{joint}") for joint in rows]
    first_row = tuple(trial.part.name for trial in rows[first])
    steps = (
        *(trial_step(joint, row[-1]) for joint, row in rows.items()),
        AssemblyStep(
            say("studio.save" if in_studio else "steps.save", flags=flags), shown=first_row, from_above=True
        ),
    )
    doubtful = [trial.part.name for row in rows.values() for trial in row if trial.sample.is_doubtful]
    advice = [
        Passage(say("advice.none_heading"), say.each("advice.none")),
        Passage(say("advice.finer_heading"), say.each("studio.finer" if in_studio else "advice.finer")),
    ]
    if doubtful:
        advice.insert(0, Passage(say("advice.marked_heading"), say.each("advice.marked", parts=doubtful)))
    pages = (Page(say("advice.title"), tuple(advice)),)
    return Guide(say("title"), say.table("parts"), steps, pages, steps_heading=say("steps.heading"))
