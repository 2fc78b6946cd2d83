"""Checks that turn meshes and kit.json into findings. `suite.py` runs them all, and none needs CAD."""
