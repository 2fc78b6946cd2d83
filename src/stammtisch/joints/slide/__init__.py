"""A keeper or a cover that slides into place and clicks."""
