"""How findings and their figures are worded."""

from stammtisch.base.messages import Message
from stammtisch.checks.summary import distinct_faults, grouped
from stammtisch.kit.findings import Report, warns


def binding(flap, play):
    return Report("printed play", flap).at_least("axle hole", play, 0.03, "mm", warns("sample", play=play))


def test_what_is_said_of_many_parts_is_said_once():
    findings = [binding(f"flap-{number}", 0.01) for number in range(1, 41)] + [binding("board", 0.02)]
    flaps, board = (str(each.described_as(each.finding.detail)) for each in distinct_faults(findings))
    assert flaps.endswith("The same goes for 39 more parts.")
    assert "The same" not in board


def test_no_figure_is_rounded_to_the_limit_that_it_misses():
    assert "has 0.028 mm of play" in binding("flap-1", 0.0282).message
    assert "has 0.02 mm of play" in binding("flap-1", 0.0212).message
    few = Report("retention", "lid").at_least(
        "engaged", 3.996, 4, "turns", warns("few_turns", turns=3.996, setting="clearance")
    )
    assert (few.message[:10], str(grouped([few])[0].measured)) == ("Only 3.996", "3.996 turns")


def test_zero_has_no_minus_sign():
    assert "has 0.00 mm of play" in binding("flap-1", -0.001).message
    assert Message("studio.threads.added", title="", amount=-0.001).translate("de") == ": +0,00 mm"
