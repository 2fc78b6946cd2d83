"""A nut that turns on a threaded post, as a lid does on its box."""
