"""Each fit window as a bar, with a mark for a perfect printer."""

from stammtisch.export.windows import JointWindow, joint_windows
from stammtisch.kit.manifest import Manifest
from stammtisch.printing.windows import DESIGN_WINDOW, FitWindow
from stammtisch.studio.page.elements import box, text
from stammtisch.studio.state.tab import Tab

_SCALE = FitWindow(loose=-0.4, tight=0.5)


def show_windows(manifest: Manifest, tab: Tab) -> None:
    if not (windows := joint_windows(manifest)):
        return
    with box("windows"):
        text(tab.say("windows.heading"), tag="h2")
        for window in windows:
            _show_window(window, tab)
        text(tab.say("windows.legend"), "quiet")


def _show_window(joint: JointWindow, tab: Tab) -> None:
    say = tab.say
    with box("window", data_testid="window", data_kind=joint.kind, data_verdict=joint.verdict):
        text(say.of(joint.title), "title")
        with box("scale", aria_hidden="true"):
            box("usual").style(_spanning(DESIGN_WINDOW))
            box("works").style(_spanning(joint.window))
            box("perfect").style(f"left: {_percent(0):.1f}%")
        with box("ends", aria_hidden="true"):
            text(say("windows.loose"))
            text(say("windows.perfect"), "middle").style(f"left: {_percent(0):.1f}%")
            text(say("windows.tight"))
        text(say.of(joint.said), "quiet")


def _spanning(window: FitWindow) -> str:
    left, right = map(_percent, window)
    return f"left: {left:.1f}%; width: {max(right - left, 0):.1f}%"


def _percent(error: float) -> float:
    return 100 * min(max((error - _SCALE.loose) / (_SCALE.tight - _SCALE.loose), 0), 1)
