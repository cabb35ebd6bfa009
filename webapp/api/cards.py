"""Reading a photo, and analysing seven cards."""

from typing import Any, get_args

from flask import request

from threesomes.rules.cards import PACK
from threesomes.rules.errors import UnreadableError
from threesomes.rules.parsing import parse_cards
from threesomes.rules.threesomes.analysis import analyse
from threesomes.rules.values import whole_number
from threesomes.rules.words import listed, quoted
from threesomes.vision.reading import Letters
from threesomes.webapp.http.bodies import Body, read_body
from threesomes.webapp.http.json_routes import api_blueprint
from threesomes.webapp.photos import jobs

MOST_PACKS = 2

blueprint = api_blueprint("cards")


class HandBody(Body):
    """The rules check the values, and name what is wrong in the table's words."""

    cards: Any
    scrapped: Any = None
    options: Any = None
    pack_left: Any = None
    needs: Any = None


@blueprint.post("/recognise")
def recognise() -> dict[str, Any]:
    expect, possible, packs = (request.form.get(name) for name in ("expect", "possible", "packs"))
    hints: dict[str, Any] = {
        "expect": whole_number(expect, "expect", 1, MOST_PACKS * (len(PACK) + 2)) if expect else None,
        "possible": parse_cards(possible, jokers=2) if possible else None,
        "packs": whole_number(packs, "packs", 1, MOST_PACKS) if packs else 1,
        "letters": _letters(request.form.get("letters", "")),
    }
    _, reading = jobs.read(jobs.uploaded(), **hints)
    return reading.to_json()


@blueprint.post("/threesomes/analyse")
def analyse_hand() -> dict[str, Any]:
    return analyse(**read_body(HandBody).model_dump()).to_json()


def _letters(given: str) -> str | None:
    letters = given.strip().lower()
    if letters and letters not in get_args(Letters):
        raise UnreadableError(f"letters must be {listed(get_args(Letters), 'or')}, not {quoted(given)}.")
    return letters or None
