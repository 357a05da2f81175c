"""What is stored for each speaker, and its safety."""
