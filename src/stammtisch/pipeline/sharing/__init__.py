"""The `share` command's work: from a kit's folder or a recipe to one ZIP for a model site."""
