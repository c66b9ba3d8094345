"""Label a file."""
