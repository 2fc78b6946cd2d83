"""Turn the user's picture into outlines that print. `source.py` is the entry point."""
