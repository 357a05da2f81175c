"""Bringing pictures into register."""
