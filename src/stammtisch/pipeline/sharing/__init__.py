"""The `share` command: pack a kit's folder or a recipe into one ZIP for a model site."""
