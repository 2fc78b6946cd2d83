"""Shut the Box for CQ-editor, which must run in an environment that has Stammtisch."""

import stammtisch

kit = stammtisch.build("shut-the-box", flaps=9, lid=True)
show_object(kit.assembly(), name=kit.name)
