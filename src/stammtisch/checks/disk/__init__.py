"""`check`: the files of a kit's folder, read without trusting them."""
