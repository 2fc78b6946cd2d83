"""Declare settings, and read their values from flags, recipes and printer profiles."""
