"""Last Standing."""
