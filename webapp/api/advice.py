"""What to enter next, in any game that gives advice."""

from typing import Annotated, Any, Union

from flask import request
from pydantic import Field

from threesomes.rules.games import GAMES
from threesomes.webapp.http.api import Api
from threesomes.webapp.http.bodies import read_body
from threesomes.webapp.http.models import DescribedAs, Reply
from threesomes.webapp.storage import game_store
from threesomes.webapp.table.view import view_of

_ANY_BODY = Annotated[Any, DescribedAs(lambda: Union[*(view_of(kind).advice_body for kind in GAMES)])]

blueprint = Api("advice")


class Suggestion(Reply):
    entry: dict[str, Any] = Field(description="It can be posted to the game as it is.")
    reason: str


class Advice(Reply):
    advice: list[Suggestion] = Field(description="Best first.")


@blueprint.operation(
    "POST /games/<game_id>/advice", "gameAdvice", "What to enter next. It changes and stores nothing", takes=_ANY_BODY
)
def advise(game_id: str) -> Advice:
    game = game_store().get(game_id)
    view = view_of(game.rules.kind)
    body = read_body(view.advice_body) if request.get_data() else view.advice_body()
    return Advice(advice=[Suggestion(entry=dict(entry), reason=reason) for entry, reason in view.advice(game, body)])
