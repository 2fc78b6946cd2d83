"""Read a kit's folder on disk, and replace its files without loss."""
