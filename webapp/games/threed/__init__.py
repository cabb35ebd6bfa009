"""Threed: the table, with one screen for each step; the slide adviser; and the art sets."""
