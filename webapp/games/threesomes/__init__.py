"""Threesomes on the shared game pages."""
