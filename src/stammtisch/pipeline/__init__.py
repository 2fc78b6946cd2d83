"""The build pipeline: request → plan → parts → checks → files."""
