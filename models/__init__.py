"""The trained networks, their config and their model card."""
