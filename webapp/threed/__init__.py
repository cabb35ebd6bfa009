"""What Threed's pages share, and the slide adviser that needs no game."""
