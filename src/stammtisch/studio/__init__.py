"""The studio: a local web page that runs the same pipeline as the command line."""
