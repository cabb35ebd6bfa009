"""Watch the table: the page that keeps the score through the camera, whatever the game.

watcher   what a game supplies
routes    the page, and where it sends frames and answers

The scripts are static/camera/watch*.js.
"""

from threesomes.webapp.watching.routes import page, page_url, register
from threesomes.webapp.watching.watcher import Announcement, Frame, Marks, Question, Result, Watcher

__all__ = ["Announcement", "Frame", "Marks", "Question", "Result", "Watcher", "page", "page_url", "register"]
