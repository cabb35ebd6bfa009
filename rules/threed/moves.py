"""The steps of a game of Threed as they are stored, and as the API takes and shows them.

A step names places and "the pile" where it can, and not the cards there. So when an edit corrects a card in the grid
or on top of the pile, every later step still does what was done at the table.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Final, Literal

from pydantic import PlainSerializer, PlainValidator

from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.game import PlayerId, Position
from threesomes.rules.messages import _, ngettext
from threesomes.rules.threed.art import SIZE, ArtCard, Grid, Place
from threesomes.rules.threed.slides import play
from threesomes.rules.threed.state import State, Step
from threesomes.rules.threed.tricks import RANKS, SIDES, SUITS, Side, TrickCard
from threesomes.rules.values import clean_text, fields, whole_number
from threesomes.rules.words import listed, quoted

PILE: Final = "pile"
_LONGEST_SET_ID: Final = 64

_StoredArtCard = Annotated[ArtCard, PlainValidator(ArtCard.parse), PlainSerializer(str)]
_StoredRefill = Annotated[
    ArtCard | Literal["pile"],
    PlainValidator(lambda code: PILE if code == PILE else ArtCard.parse(code)),
    PlainSerializer(str),
]
_StoredGrid = Annotated[Grid, PlainValidator(Grid.parse), PlainSerializer(str)]


@dataclass(frozen=True, slots=True)
class SetGrid:
    """The grid as it lies: the setup, a slide made on the table, or a correction. None leaves a setting as it is."""

    grid: _StoredGrid
    art_set: str | None = None
    first_side: Side | None = None
    empty_side: Side | None = None
    suit_out: str | None = None
    step: Literal["grid"] = "grid"


@dataclass(frozen=True, slots=True)
class TurnUp:
    card: _StoredArtCard
    step: Literal["pile_top"] = "pile_top"


@dataclass(frozen=True, slots=True)
class Lay:
    player: PlayerId
    card: TrickCard
    lane: int
    guessed: bool = False  # the card was seen among others, and their order is a guess
    step: Literal["card"] = "card"


@dataclass(frozen=True, slots=True)
class Cross:
    place: Place
    step: Literal["crossing"] = "crossing"


@dataclass(frozen=True, slots=True)
class Take:
    place: Place
    winner: PlayerId
    rank: int
    step: Literal["trick"] = "trick"


@dataclass(frozen=True, slots=True)
class Slide:
    slides: tuple[Place, ...]
    refill: _StoredRefill | None
    moves: int | None = None  # if not as many as the winning rank gives
    step: Literal["slide"] = "slide"


@dataclass(frozen=True, slots=True)
class Draw:
    """Nobody can play, in a light game where that is a draw. A refereed game sees it for itself."""

    step: Literal["draw"] = "draw"


@dataclass(frozen=True, slots=True)
class Redeal:
    """The last cards of a refereed deal went unrecorded and made no trick, and the cards were dealt again."""

    step: Literal["redeal"] = "redeal"


Move = SetGrid | TurnUp | Lay | Cross | Take | Slide | Draw | Redeal

# By the field that tells each sort of entry from the others: its other fields, and the steps at which it is due.
_ENTRIES: Final[Mapping[str, tuple[tuple[str, ...], tuple[Step, ...]]]] = {
    "grid": (
        ("art_set", "first_side", "empty_side", "suit_out"),
        ("grid", "pile_top", "card", "crossing", "trick", "slide"),
    ),
    "pile_top": ((), ("pile_top", "card", "crossing", "trick", "slide")),
    "card": (("lane", "player", "guessed"), ("card",)),
    "crossing": ((), ("crossing",)),
    "take": (("winner", "rank"), ("trick",)),
    "slides": (("refill", "moves"), ("slide",)),
    "draw": ((), ("trick",)),
    "redeal": ((), ("card",)),
}
_DUE: Final[Mapping[Step, str]] = {
    "grid": _("The game is waiting for the grid."),
    "pile_top": _("The game is waiting for the pile's top."),
    "card": _("The game is waiting for a trick card."),
    "crossing": _("The game is waiting for a crossing to be picked."),
    "trick": _("The game is waiting for a trick: the art card taken, its winner and the rank."),
    "slide": _("The game is waiting for the winner's slide."),
    "over": _("The game is over."),
}


def read_move(position: Position[State], entry: Mapping[str, object]) -> Move:
    state = position.state
    sort = next((name for name in _ENTRIES if name in entry), None)
    if sort is None:
        raise UnreadableError(f"A step of Threed has one of the fields {listed(map(quoted, _ENTRIES), 'or')}.")
    others, steps = _ENTRIES[sort]
    fields(entry, "This step", (sort, *others))
    if state.step not in steps:
        raise IllegalError(_("That does not come next. {due}", due=_DUE[state.step]))
    match sort:
        case "grid":
            return _read_grid(entry)
        case "pile_top":
            return TurnUp(ArtCard.parse(entry["pile_top"]))
        case "card":
            return _read_lay(position, entry)
        case "crossing":
            return Cross(_read_place(entry["crossing"], state))
        case "take":
            place, rank = _read_place(entry["take"], state), _read_rank(entry.get("rank"), _("The winning rank"))
            if not entry.get("winner"):
                raise UnreadableError(_("Say who won the trick."))
            return Take(place, position.find(entry["winner"]), rank)
        case "slides":
            return _read_slide(state, entry)
        case "redeal":
            return _read_redeal(state, entry)
    if entry["draw"] is not True:
        raise UnreadableError('When nobody can play, send {"draw": true}.')
    if state.redeals:
        raise IllegalError(_("In this game there is no draw: when nobody can play, redeal the trick cards and go on."))
    return Draw()


def _read_redeal(state: State, entry: Mapping[str, object]) -> Redeal:
    if entry["redeal"] is not True:
        raise UnreadableError('When the trick cards have been dealt again, send {"redeal": true}.')
    if not state.redeals:
        raise IllegalError(_("In this game there is no redeal: when nobody can play, it is a draw."))
    return Redeal()


def _read_grid(entry: Mapping[str, object]) -> SetGrid:
    rows, art_set = entry["grid"], entry.get("art_set")
    if isinstance(rows, str):
        grid = Grid.parse(rows)
    elif isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        grid = Grid.from_rows(rows)
    else:
        raise UnreadableError(_("A grid has four rows of four places."))
    art_set = art_set if art_set is None or art_set == "" else clean_text(art_set, "The art set", _LONGEST_SET_ID)
    sides = _read_side(entry.get("first_side")), _read_side(entry.get("empty_side"))
    return SetGrid(grid, art_set, *sides, None if entry.get("suit_out") is None else _read_suit(entry["suit_out"]))


def _read_side(value: object) -> Side | None:
    side = next((side for side in SIDES if side == value), None)
    if side is None and value is not None:
        raise UnreadableError(f"There is no side {quoted(value)}. The sides are {listed(SIDES)}.")
    return side


def _read_lay(position: Position[State], entry: Mapping[str, object]) -> Lay:
    card, guessed = read_trick_card(entry["card"]), entry.get("guessed", False)
    player = position.find(entry["player"]) if "player" in entry else position.state.to_play
    if not isinstance(guessed, bool):
        raise UnreadableError('"guessed" must be true or false.')
    return Lay(player, card, whole_number(entry.get("lane"), _("The lane"), 0, SIZE - 1), guessed)


def read_trick_card(value: object) -> TrickCard:
    """Takes {"suit": "red", "rank": 7}."""
    card = fields(value, "A trick card", ("suit", "rank"))
    return TrickCard(_read_suit(card.get("suit")), _read_rank(card.get("rank"), _("A trick card's rank")))


def _read_suit(value: object) -> str:
    if value not in SUITS:
        raise UnreadableError(f"A trick card's suit must be {listed(SUITS, 'or')}.")
    return str(value)


def _read_rank(value: object, what: str) -> int:
    return whole_number(value, what, RANKS[0], RANKS[-1])


def _read_place(value: object, state: State) -> Place:
    """A row and a column, or the code of the art card that lies there."""
    if isinstance(value, str) and state.grid:
        card = ArtCard.parse(value)
        if (place := state.grid.place_of(card)) is None:
            raise IllegalError(_("The {card} is not in the grid.", card=card.label))
        return place
    return _read_pair(value)


def _read_pair(value: object) -> Place:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise UnreadableError("A place in the grid is a row and a column, each from 0 to 3, such as [1, 2].")
    return Place(whole_number(value[0], "A row", 0, SIZE - 1), whole_number(value[1], "A column", 0, SIZE - 1))


def _read_slide(state: State, entry: Mapping[str, object]) -> Slide:
    places, code, given = entry["slides"], entry.get("refill"), entry.get("moves")
    if not isinstance(places, list | tuple):
        raise UnreadableError("The slides must be a list of places, such as [[1, 2], [1, 3]].")
    moves = None if given is None else whole_number(given, _("The moves"), 0, state.rules.most_moves)
    slides = tuple(map(_read_pair, places))
    refill = None if code is None else from_pile(state) if code == PILE else ArtCard.parse(code)
    play(state.position(moves), slides, refill)
    return Slide(slides, PILE if refill and refill == state.pile_top else refill, moves)


def from_pile(state: State) -> ArtCard:
    if state.pile_top is None:
        raise IllegalError(_("The pile is empty, so the refill must be a card that has been won."))
    return state.pile_top


def write_move(move: Move, names: Mapping[PlayerId, str]) -> dict[str, Any]:
    match move:
        case SetGrid(grid, art_set, first_side, empty_side, suit_out):
            settings = _given(art_set=art_set, first_side=first_side, empty_side=empty_side, suit_out=suit_out)
            return {"grid": grid.to_rows()} | settings
        case TurnUp(top):
            return {"pile_top": str(top)}
        case Lay(player, card, lane, guessed):
            laid = {"card": {"suit": card.suit, "rank": card.rank}, "lane": lane, "player": names[player]}
            return laid | _given(guessed=guessed or None)
        case Cross(place):
            return {"crossing": list(place)}
        case Take(place, winner, rank):
            return {"take": list(place), "winner": names[winner], "rank": rank}
        case Slide(slides, refill, moves):
            return {"slides": list(map(list, slides)), "refill": refill and str(refill)} | _given(moves=moves)
        case Draw():
            return {"draw": True}
        case Redeal():
            return {"redeal": True}


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def describe_move(move: Move, names: Mapping[PlayerId, str]) -> str:
    match move:
        case SetGrid():
            return _("The grid was entered")
        case TurnUp(top):
            return _("The pile showed the {card}", card=top.name)
        case Lay(player, card):
            return _("{name} laid the {card}", name=names[player], card=card.name)
        case Cross(place):
            return _("The crossing at {place} was picked", place=place.name)
        case Take(place, winner, rank):
            return _(
                "{name} took the card at {place} with rank {rank}", name=names[winner], place=place.name, rank=rank
            )
        case Slide(slides, refill):
            made = ngettext("{count} slide", "{count} slides", len(slides)) if slides else _("No slide")
            if isinstance(refill, ArtCard):
                return _("{slides}, refilled with the {card}", slides=made, card=refill.name)
            return _("{slides}, refilled from the pile", slides=made) if refill else made
        case Draw():
            return _("Nobody could play")
        case Redeal():
            return _("The trick cards were dealt again")
