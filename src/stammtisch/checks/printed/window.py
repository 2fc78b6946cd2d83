"""The check `fit window`: on which printers a joint both moves and holds."""

from collections.abc import Iterator

from stammtisch.checks.report import Limit, Report, warns
from stammtisch.kit.findings import Finding
from stammtisch.kit.joints import Fit
from stammtisch.printing.windows import DESIGN_WINDOW, FitWindow


def check_window(joint: Fit, window: FitWindow) -> Iterator[Finding]:
    """A clearance that was set or calibrated is meant for one printer, so its window has no limit."""
    report, setting = Report("fit window", joint.moving), joint.clearance_setting
    if joint.automatic:
        yield report.at_least(
            "tight", window.tight, DESIGN_WINDOW.tight, "mm", warns("may_bind", setting=setting)
        )
        yield report.at_most(
            "loose", window.loose, DESIGN_WINDOW.loose, "mm", warns("lets_go", setting=setting)
        )
    else:
        yield report.finding("tight", window.tight, Limit("none", DESIGN_WINDOW.tight), "mm", None)
        yield report.finding("loose", window.loose, Limit("none", DESIGN_WINDOW.loose), "mm", None)
