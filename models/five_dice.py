"""The five-dice kit for CQ-editor, which must run in an environment that has Stammtisch."""

import stammtisch

kit = stammtisch.build("five-dice", clearance=0.5)
show_object(kit.assembly(), name=kit.name)
