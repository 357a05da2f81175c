"""The one language model behind every way of writing, and the yes/no speller's belief over messages."""
