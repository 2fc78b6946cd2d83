"""The worker process, and what it makes for the page. Only plain data comes back from it."""
