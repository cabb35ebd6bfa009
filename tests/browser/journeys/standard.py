"""The pages that belong to no game, and those that every game has."""

from tests.browser.tour import NAMES, Table
from threesomes.rules.games import GAMES


def front(phone):
    for path in ("/", "/nowhere", "/rules", "/language", "/check", "/hand"):
        phone.goto(path)
        yield path


def every_game(phone):
    """A new game joins the tour by being in the table of games."""
    for kind, rules in GAMES.items():
        for path in (f"/new/{kind}", f"/rules/{kind}", f"/rules/{kind}/crib"):
            phone.goto(path)
            yield path
        table = Table(phone, kind, NAMES[: rules.max_players])
        yield f"{kind} table"
        for page in ("/history", "/players"):
            table.open(page)
            yield f"{kind} {page}"
        table.enter({"end": True})
        yield f"{kind} over"
