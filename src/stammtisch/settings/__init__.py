"""Declaring settings and reading them: values, recipes, profiles and their precedence."""
