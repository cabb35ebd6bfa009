"""Where templates come from, and the helpers that all of them share."""

import re

from flask import Flask
from jinja2 import PackageLoader, StrictUndefined

from threesomes.rules.cards import BY_CODE, JOKER, PACK, Card
from threesomes.rules.words import percent, plural


def install(app: Flask) -> None:
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_loader = PackageLoader("threesomes.templates", ".")
    app.jinja_env.globals.update(JOKER=JOKER, PACK=PACK)
    app.add_template_filter(plural)
    app.add_template_filter(percent)
    app.add_template_filter(_as_card, "as_card")
    app.add_template_filter(_without_codes, "without_codes")


def _without_codes(message: object) -> str:
    """The rules name a card in words and then by its code, which is for scripts: a page never shows one."""
    return re.sub(r"(of (?:spades|hearts|diamonds|clubs)) \(\w{2,3}\)", r"\1", str(message))


def _as_card(card: Card | str) -> Card:
    return BY_CODE[str(card)]
