"""The Schocken box for CQ-editor, which must run in an environment that has Stammtisch."""

import stammtisch

kit = stammtisch.build("schocken", clearance=0.5, discs=14, label="Zum Löwen")
show_object(kit.assembly(), name=kit.name)
