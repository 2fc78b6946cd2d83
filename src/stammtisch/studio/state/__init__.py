"""What a tab holds. Nothing here knows the page."""
