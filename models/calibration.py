"""The calibration print for CQ-editor, which must run in an environment that has Stammtisch."""

import stammtisch

kit = stammtisch.build("calibration", clearance_from=0.3, clearance_to=0.7)
show_object(kit.assembly(), name=kit.name)
