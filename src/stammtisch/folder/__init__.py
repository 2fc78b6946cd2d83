"""A kit's folder on disk: how it is read, and how its files are replaced without loss."""
