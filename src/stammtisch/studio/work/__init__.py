"""The worker process, and the jobs that it runs for the page. Only plain data comes back from it."""
