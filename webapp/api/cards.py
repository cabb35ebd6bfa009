"""Reading a photo, and analysing seven cards."""

from typing import Any

from flask import request

from threesomes.rules.cards import PACK
from threesomes.rules.parsing import parse_cards
from threesomes.rules.threesomes.analysis import analyse
from threesomes.rules.values import whole_number
from threesomes.webapp.pictures import photos
from threesomes.webapp.plumbing.bodies import Body, read_body
from threesomes.webapp.plumbing.json_routes import api_blueprint

blueprint = api_blueprint("cards")


class _Hand(Body):
    """The rules check the values, and name what is wrong in the table's words."""

    cards: Any
    scrapped: Any = None
    options: Any = None
    pack_left: Any = None
    needs: Any = None


@blueprint.post("/recognise")
def recognise() -> dict[str, Any]:
    expect, possible = request.form.get("expect"), request.form.get("possible")
    _, reading = photos.read(
        photos.uploaded(),
        expect=whole_number(expect, "expect", 1, len(PACK) + 2) if expect else None,
        possible=parse_cards(possible, jokers=2) if possible else None,
    )
    return reading.to_json()


@blueprint.post("/threesomes/analyse")
def analyse_hand() -> dict[str, Any]:
    return analyse(**read_body(_Hand).model_dump()).to_json()
