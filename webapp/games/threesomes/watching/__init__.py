"""Watch the table: the page that keeps the score through the camera. `vision.watching` does the seeing.

pages     the page, and the claims made on it
frames    a frame or an answer in; what the camera makes of it out
keeping   deals into the game, or into the turn in hand
sayings   what is said aloud
"""

from threesomes.webapp.games.threesomes.watching import frames, pages

blueprint = pages.blueprint
blueprint.register_blueprint(frames.blueprint)

__all__ = ["blueprint"]
