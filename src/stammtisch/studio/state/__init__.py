"""The state of a browser tab. Nothing here depends on the page's elements."""
