"""Finding faces, heads and eyes."""
