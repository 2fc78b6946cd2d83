"""From the user's picture to outlines that print. `source.py` leads through it."""
