"""Threesomes: seven cards face up, a point for each three of a suit, of a rank or in a run."""
