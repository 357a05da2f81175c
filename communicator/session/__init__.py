"""The engine joined to a profile and to devices, with no window."""
