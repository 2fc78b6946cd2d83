"""Five dice in a travel cup."""
