"""One language model for every way of writing."""
