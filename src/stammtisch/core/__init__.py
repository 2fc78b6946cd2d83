"""The vocabulary that every other layer speaks. Nothing here imports CadQuery."""
