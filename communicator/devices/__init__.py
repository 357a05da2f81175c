"""Camera, speech, sound and keys."""
