"""Face Communicator: two facial expressions become a voice."""
