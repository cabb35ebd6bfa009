"""Threed's art: learning a set from photos, reading the grid from a photo, and a set to print."""
