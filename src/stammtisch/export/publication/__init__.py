"""What goes into the ZIP for a model site, besides the models: names, listing, pictures and licence."""
