"""The release number."""

__version__ = "0.1.0"
GENERATOR = f"stammtisch {__version__}"
