"""Boards of buttons, and Open Board Format in and out."""
