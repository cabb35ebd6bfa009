"""The app has two homes, a server and a phone's own browser. Pages offer only what their home can do."""

import sys
from dataclasses import dataclass
from typing import Final

from flask import Flask, current_app
from werkzeug.local import LocalProxy


@dataclass(frozen=True, kw_only=True)
class Home:
    in_browser: bool
    """The app runs in the static site, where there are no threads, sockets, processes, OpenCV or ReportLab."""
    other_phones: bool
    """A link or a code can bring another phone to the same games."""


SERVER: Final = Home(in_browser=False, other_phones=True)
PHONE: Final = Home(in_browser=True, other_phones=False)
HERE: Final = PHONE if sys.platform == "emscripten" else SERVER


def install(app: Flask) -> None:
    app.jinja_env.globals["home"] = LocalProxy(home)


def home() -> Home:
    """Where this app runs. A test sees the phone's pages by setting `app.config["HOME"] = PHONE`."""
    found: Home = current_app.config.get("HOME", HERE) if current_app else HERE
    return found
