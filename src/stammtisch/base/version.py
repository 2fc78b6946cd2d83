"""The release number."""

__version__ = "0.3.0"
GENERATOR = f"stammtisch {__version__}"
