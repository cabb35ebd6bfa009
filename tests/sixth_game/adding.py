"""Adds Snap from outside the package, as if its rules, its view and its templates lay where the others' do."""

from pathlib import Path

from jinja2 import ChoiceLoader, FileSystemLoader

from tests.sixth_game.rules import SNAP
from threesomes.rules.games import GAMES
from threesomes.webapp import create_app, games

HERE = Path(__file__).parent


def app_with_snap(settings, monkeypatch):
    monkeypatch.setitem(GAMES, "snap", SNAP)  # The one line.
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(HERE / "games")])
    app = create_app(settings)
    app.jinja_loader = ChoiceLoader([app.jinja_loader, FileSystemLoader(HERE / "templates")])
    return app
