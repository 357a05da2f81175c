"""Who is this? Galleries, identification and verification."""
