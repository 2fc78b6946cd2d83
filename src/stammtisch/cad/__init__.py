"""Solids that several kits use. CadQuery loads when the first one is made, and not before."""
