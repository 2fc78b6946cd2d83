"""Shapes and joints that several kits use."""
