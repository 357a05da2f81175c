"""The speaker's screens, as state machines with no clock and no devices."""
