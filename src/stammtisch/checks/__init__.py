"""Meshes and kit.json in, findings out. `suite.py` runs them all, and none needs CAD."""
