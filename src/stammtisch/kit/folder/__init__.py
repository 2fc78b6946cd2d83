"""A kit on disk: its files, how they are read, and how they are replaced without loss."""
