"""Where templates come from, and the helpers that all of them share."""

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


def _as_card(card: Card | str) -> Card:
    return BY_CODE[str(card)]
