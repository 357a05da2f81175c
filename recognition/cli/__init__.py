"""The recognition command."""
