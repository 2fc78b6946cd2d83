"""What is left of a joint once it is made of layers, beads and walls."""
