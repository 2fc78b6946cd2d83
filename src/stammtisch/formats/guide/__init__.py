"""The printed guide, guide.pdf."""
