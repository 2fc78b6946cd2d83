"""Print plates: which part lies where on the bed, in which filament, and what it weighs."""
