"""Threesies: be first to get rid of your hand, your face-up cards and your face-down cards."""
