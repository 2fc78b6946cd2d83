"""Text and fonts as outlines, and the faces that carry them."""
