"""The files that a kit is written as. `table.py` lists the formats, and each has a module that writes it."""
