"""Where templates come from, the helpers that all of them share, and the colours that they draw cards in."""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Final

from cachetools import LRUCache, cached
from flask import Flask, Response, request
from jinja2 import PackageLoader, StrictUndefined

from threesomes.rules.cards import BY_CODE, JOKER, PACK, Card
from threesomes.rules.words import percent
from threesomes.webapp.http.home import home
from threesomes.webapp.http.identity import COOKIE_LIFE
from threesomes.webapp.http.navigation import this_page
from threesomes.webapp.languages import language_code

_PARTS_KEPT: Final = 3000


def install(app: Flask) -> None:
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_loader = PackageLoader("threesomes.templates", ".")
    # Jinja would give each template a ChainMap over these, and search it at every import: a sixth of a page's time.
    app.jinja_env.make_globals = lambda d: app.jinja_env.globals  # type: ignore[method-assign]
    app.jinja_env.globals.update(JOKER=JOKER, PACK=PACK)
    app.add_template_global(this_page)
    app.add_template_global(_drawn_once(), "once")
    app.add_template_global(_once_a_card, "once_a_card")
    app.add_template_filter(percent)
    app.add_template_filter(_as_card, "as_card")
    app.add_url_rule("/colours", "choose_colours", _choose_colours, methods=["POST"])


def _drawn_once() -> Callable[..., str]:
    """`{% call once(NAME) %}`: for a part that depends only on NAME, the language, the home and the app's path."""

    def key(name: Hashable, caller: Callable[[], str]) -> Hashable:
        return name, language_code(), home(), request.script_root

    return cached(LRUCache(_PARTS_KEPT), key, threading.Lock())(lambda name, caller: caller())


def _once_a_card(macro: Callable[..., str], printed_rank: Callable[[Card], str]) -> Callable[..., str]:
    """For a macro that takes a card and its printed rank, and depends on nothing but its arguments and the language."""
    draw = lru_cache(_PARTS_KEPT)(lambda _language, *args, **kwargs: macro(*args, **kwargs))

    def drawn(card: Card | str, *args: Hashable, **kwargs: Hashable) -> str:
        card = _as_card(card)
        return draw(language_code(), card, printed_rank(card), *args, **kwargs)

    return drawn


def _choose_colours() -> Response:
    """Whether this browser shows the suits in two colours or four."""
    response = Response(status=204)
    colours = "4" if request.form.get("colours") == "4" else "2"
    response.set_cookie("colours", colours, COOKIE_LIFE, samesite="Lax")
    return response


def _as_card(card: Card | str) -> Card:
    return BY_CODE[str(card)]
