"""What a model site needs besides the models: the text of the listing, file names and a licence."""
