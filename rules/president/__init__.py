"""President: the order of going out gives titles, points and the next hand's swaps."""
