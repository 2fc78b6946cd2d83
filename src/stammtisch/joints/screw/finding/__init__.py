"""Find and measure the threads of any mesh. `search.py` says how."""
