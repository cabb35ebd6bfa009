"""The art sets' blueprints."""

from typing import Final

from threesomes.webapp.games.threed.artsets import making, pages

BLUEPRINTS: Final = (making.blueprint, pages.blueprint)
