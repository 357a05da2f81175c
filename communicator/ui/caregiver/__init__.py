"""The caregiver's window."""
