"""Two pieces of one board that slide together along their edges."""
