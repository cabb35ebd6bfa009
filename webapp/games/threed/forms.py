"""What Threed's forms mean: each step as the API takes it, and back to the fields of its edit form."""

from collections.abc import Mapping
from typing import Final

from werkzeug.datastructures import MultiDict

from threesomes.rules.errors import UnreadableError
from threesomes.rules.game import Position
from threesomes.rules.threed.art import PLACES, Place
from threesomes.rules.threed.moves import Cross, Lay, Move, SetGrid, Slide, Take, TurnUp
from threesomes.rules.threed.slides import slide
from threesomes.rules.threed.state import State
from threesomes.rules.values import whole_number
from threesomes.webapp.games.threed import grids

_Form = MultiDict[str, str]

SETTINGS: Final = ("art_set", "first_side", "empty_side")
"""What the form of a grid may set besides its cards."""


def step_entry(position: Position[State], form: _Form) -> Mapping[str, object]:
    match form.get("sort"):
        case "grid":
            return {"grid": str(grids.entered(form))} | {name: form[name] for name in SETTINGS if name in form}
        case "pile_top":
            return {"pile_top": _tapped(form, "top", "the card on top of the pile")}
        case "card":
            card = {"suit": _tapped(form, "suit", "the card's suit"), "rank": _tapped(form, "rank", "its rank")}
            return {"card": card, "lane": _tapped(form, "lane", "the place where the card lies")}
        case "crossing":
            return {"crossing": _place(_tapped(form, "take", "the crossing that was picked"))}
        case "trick":
            return {
                "take": _place(_tapped(form, "take", "the art card that was won")),
                "winner": position.names[_number(_tapped(form, "winner", "the winner"), len(position.seated))],
                "rank": _tapped(form, "rank", "the winning card's rank"),
            }
        case "slide":
            return _slide_entry(position.state, form)
        case "draw":
            return {"draw": True}
    raise UnreadableError("That form is out of date. Reload the page and try again.")


def step_fields(move: Move | None) -> Mapping[str, str | list[str]]:
    match move:
        case SetGrid(grid, art_set, first_side, empty_side):
            settings = zip(SETTINGS, (art_set, first_side, empty_side), strict=True)
            chosen = {name: value for name, value in settings if value is not None}
            return {"place": grids.codes_of(grid), **chosen}
        case TurnUp(top):
            return {"top": str(top)}
        case Lay(_, card, lane):
            return {"suit": card.suit, "rank": str(card.rank), "lane": str(lane)}
        case Cross(place):
            return {"take": str(place.number)}
        case Take(place, winner, rank):
            return {"take": str(place.number), "winner": str(winner), "rank": str(rank)}
        case Slide(slides, refill, moves):
            made = {"slides": " ".join(str(place.number) for place in slides), "refill": str(refill or "")}
            return made if moves is None else made | {"allowed": str(moves)}
    return {}


def _tapped(form: _Form, name: str, what: str) -> str:
    if not form.get(name):
        raise UnreadableError(f"Tap {what}.")
    return form[name]


def _number(text: str, count: int) -> int:
    return whole_number(text, "What was tapped", 0, count - 1)


def _place(text: str) -> Place:
    return PLACES[_number(text, len(PLACES))]


def _slide_entry(state: State, form: _Form) -> Mapping[str, object]:
    """The slide as it was tapped in, up to the moment that it makes a Threed."""
    allowed = whole_number(form.get("allowed"), "The moves", 0, state.rules.most_moves)
    slides = [_place(text) for text in form.get("slides", "").split()]
    position = state.position(allowed)
    moves = {} if allowed == state.position().moves else {"moves": allowed}
    for count in range(len(slides) + 1):
        if slide(position, slides[:count])[1]:
            return {"slides": slides[:count], "refill": None} | moves
    return {"slides": slides, "refill": _tapped(form, "refill", "the refill")} | moves
