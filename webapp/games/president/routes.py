"""What beats this?"""

from collections.abc import Mapping

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from threesomes.rules.messages import _
from threesomes.rules.parsing import parse_cards
from threesomes.rules.president.game import PRESIDENT
from threesomes.rules.president.plays import beating, best_cards
from threesomes.webapp.table.adviser import adviser_page
from threesomes.webapp.table.play import load

blueprint = Blueprint("president", __name__)


@blueprint.route("/plays", methods=["GET", "POST"])
def plays(game_id: str) -> ResponseReturnValue:
    game = load(game_id, PRESIDENT)
    packs = game.options["packs"]

    def advise(typed: str) -> Mapping[str, object]:
        lead = parse_cards(request.args.get("lead", ""), packs=packs, what=_("the lead"))
        hand = parse_cards(typed, packs=packs, what=_("your hand"))
        return {"lead": lead, "plays": beating(lead, hand, packs), "best": best_cards(hand, 2)}

    return adviser_page(game, "president/plays.html", advise, fields=["lead"])
