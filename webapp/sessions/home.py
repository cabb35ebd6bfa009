"""The home page: games to resume, Score a hand, a new game, and past sessions."""

from typing import Final

from flask import Blueprint, render_template

from threesomes.rules.games import GAMES
from threesomes.webapp.plumbing.identity import browser_id
from threesomes.webapp.sessions.pages import summaries
from threesomes.webapp.storage import session_store

_SESSIONS_SHOWN: Final = 5
_GAMES_TO_RESUME: Final = 3

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> str:
    recent = summaries(session_store().of_browser(browser_id(), _SESSIONS_SHOWN))
    unfinished = [game for summary in recent for game in reversed(summary.games) if not game.finished]
    return render_template("home/index.html", kinds=GAMES.values(), resume=unfinished[:_GAMES_TO_RESUME], recent=recent)
