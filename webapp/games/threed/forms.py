"""What Threed's forms mean: each step as the API takes it, and back to the fields of its edit form."""

from collections.abc import Mapping
from typing import Final

from werkzeug.datastructures import MultiDict

from threesomes.rules.errors import UnreadableError
from threesomes.rules.game import Position
from threesomes.rules.messages import _
from threesomes.rules.threed.art import PLACES, Place
from threesomes.rules.threed.moves import Cross, Lay, Move, SetGrid, Slide, Take, TurnUp
from threesomes.rules.threed.slides import slide
from threesomes.rules.threed.state import State
from threesomes.rules.values import whole_number
from threesomes.webapp.games.threed import grids

_Form = MultiDict[str, str]

_SETTINGS: Final = ("art_set", "first_side", "empty_side", "suit_out")


def settings_in(form: _Form) -> dict[str, str]:
    """What the form of a grid sets besides its cards. Only the art set can be set to nothing."""
    return {name: form[name] for name in _SETTINGS if form.get(name) or (name == "art_set" and name in form)}


def step_entry(position: Position[State], form: _Form) -> Mapping[str, object]:
    match form.get("sort"):
        case "grid":
            return {"grid": str(grids.entered(form))} | settings_in(form)
        case "pile_top":
            return {"pile_top": _tapped(form, _("Tap the card on top of the pile."), "top")[0]}
        case "card":
            suit, rank, lane = _tapped(form, _("Tap the card’s place, suit and rank."), "suit", "rank", "lane")
            return {"card": {"suit": suit, "rank": rank}, "lane": lane}
        case "crossing":
            return {"crossing": _place(*_tapped(form, _("Tap the crossing that was picked."), "take"))}
        case "trick":
            take, winner, rank = _tapped(
                form, _("Tap the card won, the winner and the rank."), "take", "winner", "rank"
            )
            return {"take": _place(take), "winner": position.names[_number(winner, len(position.seated))], "rank": rank}
        case "slide":
            return _slide_entry(position.state, form)
        case "draw" | "redeal" as sort:
            return {sort: True}
    raise UnreadableError(_("That form is out of date. Reload the page and try again."))


def step_fields(move: Move | None) -> Mapping[str, str | list[str]]:
    match move:
        case SetGrid(grid, art_set, first_side, empty_side, suit_out):
            settings = zip(_SETTINGS, (art_set, first_side, empty_side, suit_out), strict=True)
            chosen = {name: value for name, value in settings if value is not None}
            return {"place": grids.codes_of(grid), **chosen}
        case TurnUp(top):
            return {"top": str(top)}
        case Lay(card=card, lane=lane):
            return {"suit": card.suit, "rank": str(card.rank), "lane": str(lane)}
        case Cross(place):
            return {"take": str(place.number)}
        case Take(place, winner, rank):
            return {"take": str(place.number), "winner": str(winner), "rank": str(rank)}
        case Slide(slides, refill, moves):
            made = {"slides": " ".join(str(place.number) for place in slides), "refill": str(refill or "")}
            return made if moves is None else made | {"allowed": str(moves)}
    return {}


def _tapped(form: _Form, if_missing: str, *names: str) -> list[str]:
    if not all(map(form.get, names)):
        raise UnreadableError(if_missing)
    return [form[name] for name in names]


def _number(text: str, count: int) -> int:
    return whole_number(text, _("What was tapped"), 0, count - 1)


def _place(text: str) -> Place:
    return PLACES[_number(text, len(PLACES))]


def _slide_entry(state: State, form: _Form) -> Mapping[str, object]:
    """The slide as it was tapped in, up to the moment that it makes a Threed."""
    allowed = whole_number(form.get("allowed"), _("The moves"), 0, state.rules.most_moves)
    slides = [_place(text) for text in form.get("slides", "").split()]
    position = state.position(allowed)
    moves = {} if allowed == state.position().moves else {"moves": allowed}
    for count in range(len(slides) + 1):
        if slide(position, slides[:count])[1]:
            return {"slides": slides[:count], "refill": None} | moves
    return {"slides": slides, "refill": _tapped(form, _("Tap the refill."), "refill")[0]} | moves
