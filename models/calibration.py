"""The calibration print for CQ-editor, which must run in an environment that has Stammtisch."""

import stammtisch

kit = stammtisch.build("calibration", clearance_from=0.1, clearance_to=0.5)
show_object(kit.assembly(), name=kit.name)
