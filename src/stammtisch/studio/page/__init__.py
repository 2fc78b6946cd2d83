"""The elements of the page, built with NiceGUI."""
