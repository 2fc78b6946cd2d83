"""What is asked of each part by itself."""
