"""A referee for play-by-post games on Reddit."""
