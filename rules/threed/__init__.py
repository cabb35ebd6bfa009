"""Threed, by Brooks Barber: trick-taking on a 4×4 slide puzzle."""
