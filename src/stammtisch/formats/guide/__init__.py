"""The printed guide and the gift card: guide.pdf and card.pdf."""
