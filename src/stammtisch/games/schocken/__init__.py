"""The Schocken token box."""
