"""Threed's art sets: learning one, making one to print, keeping them, and showing their cards."""
