"""How work is run: in worker processes, with one cache, and safely inside another program."""
