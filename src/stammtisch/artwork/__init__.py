"""Text, fonts and logos as outlines, and the faces that carry them."""
