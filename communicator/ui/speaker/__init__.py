"""The speaker's window: it draws the engine's view and passes on keys and touches."""
