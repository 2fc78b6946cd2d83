"""The studio: a local web page over the same pipeline as the command line."""
