"""The whole line: request → plan → part store → checks → files."""
