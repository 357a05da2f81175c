"""The face switch: calibration, and readings over time turned into gestures."""
