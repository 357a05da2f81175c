"""The parts of `Voice`: text is rendered in one child process and played in another."""
