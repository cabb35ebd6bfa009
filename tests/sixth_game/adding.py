"""Adds Snap from outside the package, as if its three folders lay beside the other games'."""

from importlib import import_module
from pathlib import Path

from jinja2 import ChoiceLoader, FileSystemLoader

from threesomes import rules
from threesomes.webapp import create_app, games

HERE = Path(__file__).parent


def add_snap(monkeypatch):
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(HERE / "rules")])
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(HERE / "games")])
    monkeypatch.setitem(rules.GAMES, "snap", import_module("threesomes.rules.snap.game").SNAP)  # The one line.


def app_with_snap(settings, monkeypatch):
    add_snap(monkeypatch)
    app = create_app(settings)
    app.jinja_loader = ChoiceLoader([app.jinja_loader, FileSystemLoader(HERE / "templates")])
    return app
