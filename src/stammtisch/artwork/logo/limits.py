"""What a logo's file may ask for. docs/personalising.md lists these."""

MAX_PIXELS = 100_000_000
MAX_SVG_ELEMENTS = 100_000
MAX_DRAWING_SECONDS = 10
MAX_OUTLINES = 1500
# Of its outlines. With more gone, a motif is seldom recognised.
MOST_DROPPED = 0.4
