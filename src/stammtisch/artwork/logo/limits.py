"""The limits on a logo's file. docs/reference/artwork.md lists them."""

MAX_PIXELS = 100_000_000
MAX_SVG_ELEMENTS = 100_000
MAX_DRAWING_SECONDS = 10
MAX_OUTLINES = 1500
# A logo that loses more than this share of its picture's strong edges is seldom recognised.
MAX_DROPPED_SHARE = 0.4
