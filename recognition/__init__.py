"""Eigenfaces: arrays in and out."""
