"""Threed on the game engine. A player's total is the tricks they have won; only a Threed wins the game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Final

from threesomes.rules.errors import IllegalError
from threesomes.rules.game import Outcome, PlayerId, Position, Rules
from threesomes.rules.messages import _, ngettext
from threesomes.rules.options import Options
from threesomes.rules.threed.adviser import way_to
from threesomes.rules.threed.art import ArtCard, Grid
from threesomes.rules.threed.moves import (
    Cross,
    Draw,
    Lay,
    Move,
    Redeal,
    SetGrid,
    Slide,
    Take,
    TurnUp,
    describe_move,
    from_pile,
    read_move,
    write_move,
)
from threesomes.rules.threed.options import OPTIONS, slide_rules
from threesomes.rules.threed.slides import play, threed_in
from threesomes.rules.threed.state import State, seating
from threesomes.rules.threed.tricks import suit_name
from threesomes.rules.words import listed

_TEAMS: Final = {"opposite": ((0, 2), (1, 3)), "left": ((0, 1), (2, 3)), "right": ((0, 3), (1, 2))}


class ThreedRules(Rules[State, Move]):
    kind = "threed"
    title = "Threed"
    blurb = _("Tricks on a slide puzzle")
    unit = "step"
    min_players = 3
    max_players = 4
    fixed_seats = True
    in_sequence = True
    starter_hint = _("Whoever last made art starts.")
    options = OPTIONS
    move_type = Move

    def start(self, options: Options, players: tuple[PlayerId, ...], starter: PlayerId) -> State:
        return State.new(
            _TEAMS[options["partner"]] if len(players) == 4 else tuple((player,) for player in players),
            starter,
            slide_rules(options),
            refereed=options["way"] == "refereed",
            redeals=options["stalemate"] == "redeal",
        )

    def read(self, position: Position[State], entry: Mapping[str, object]) -> Move:
        move, due = read_move(position, entry), position.state.to_play
        if isinstance(move, Lay) and move.player != due:
            raise IllegalError(
                _("It is {due}'s turn, not {name}'s.", due=position.names[due], name=position.names[move.player])
            )
        return move

    def write(self, move: Move, names: Mapping[PlayerId, str]) -> dict[str, Any]:
        return write_move(move, names)

    def describe(self, move: Move, names: Mapping[PlayerId, str]) -> str:
        return describe_move(move, names)

    def play(self, position: Position[State], move: Move) -> Outcome[State]:
        before = position.state
        after = after_move(before, move)
        points = {after.trick.winner: 1} if after.trick and after.trick is not before.trick else {}
        return Outcome(after, points, tuple(_notes(position, move, after)))

    def winners(self, position: Position[State]) -> tuple[PlayerId, ...] | None:
        state = position.state
        if state.threed and state.trick:
            return state.team_of(state.trick.winner)
        return () if state.drawn else None

    def leaders(self, position: Position[State]) -> tuple[PlayerId, ...]:
        """The players, or teams, with most tricks."""
        tricks = {team: sum(position.totals[player] for player in team) for team in position.state.teams}
        return tuple(sorted(player for team in tricks if tricks[team] == max(tricks.values()) for player in team))

    def to_play(self, position: Position[State]) -> PlayerId | None:
        return position.state.to_play

    def is_play(self, move: Move) -> bool:
        return not isinstance(move, SetGrid | TurnUp)

    def may_stop(self, position: Position[State]) -> bool:
        """A trick's winner makes their slide, which may win the game."""
        state = position.state
        return not state.crossings and (state.grid is None or state.grid.hole is None)

    def adapt(self, position: Position[State]) -> State:
        return position.state.with_referee(position.options["way"] == "refereed")


THREED: Final = ThreedRules()


def after_move(state: State, move: Move) -> State:
    match move:
        case SetGrid():
            return _after_grid(state, move)
        case TurnUp(top):
            return state.with_pile_top(top)
        case Lay(player, card, lane, guessed):
            return state.lay(player, card, lane, guessed=guessed)
        case Cross(place):
            return state.cross(place)
        case Take(place, winner, rank):
            return state.take(place, winner, rank)
        case Slide(slides, refill):
            # An edit may since have lowered the moves allowed; the slide that was made still stands.
            filler = refill if refill is None or isinstance(refill, ArtCard) else from_pile(state)
            return state.with_grid(*play(state.position(len(slides)), slides, filler))
        case Draw():
            return replace(state, drawn=True)
        case Redeal():
            return state.after_unseen_cards()


def _after_grid(state: State, move: SetGrid) -> State:
    threed = threed_in(move.grid, state.rules)
    if move.grid.hole is not None and state.step != "slide":
        raise IllegalError(
            _("The grid needs all 16 cards at this point, and has a hole at {place}.", place=move.grid.hole.name)
        )
    if threed and state.trick is None:
        raise IllegalError(
            _("This setup already holds a Threed, the {picture}. Shuffle and lay it again.", picture=threed.name)
        )
    if move.art_set is not None:
        state = replace(state, art_set=move.art_set)
    if move.first_side or move.empty_side:
        sides = seating(state.players, move.first_side or "bottom", move.empty_side or "top")
        if sides != state.sides and state.table:
            raise IllegalError(_("The players cannot change sides while trick cards lie on the table."))
        state = replace(state, sides=sides, sides_known=True)
    if move.suit_out:
        state = state.with_suit_out(move.suit_out)
    return state.with_grid(move.grid, threed)


def _notes(position: Position[State], move: Move, after: State) -> Iterator[str]:
    """Where the table and the record disagree, and what the players must do that is not a step."""
    before, names = position.state, position.names
    if isinstance(move, Lay):
        if move.player != before.to_play:
            yield _("It was {name}'s turn.", name=names[before.to_play])
        if move.card.suit in before.hands[move.player].lacks:
            yield _(
                "{name} did not follow {suit} earlier in this deal, yet had this card.",
                name=names[move.player],
                suit=suit_name(move.card.suit),
            )
    if isinstance(move, Slide) and len(move.slides) > (moves := before.position(move.moves).moves):
        yield ngettext(
            "That was {count} slide, and the trick allowed {moves}.",
            "That was {count} slides, and the trick allowed {moves}.",
            len(move.slides),
            moves=moves,
        )
    if isinstance(move, SetGrid) and before.grid:
        yield from _surprises(before, before.grid, move.grid)
    if after.deal > before.deal and not isinstance(move, Redeal):
        yield _("Nobody can play. Gather the trick cards, shuffle and deal again; the art stays as it is.")


def _surprises(before: State, old: Grid, new: Grid) -> Iterator[str]:
    """The cards that came or went other than by a refill. The table is right, so the new grid counts all the same."""
    come = [card for card in new.cards if card and card not in old.cards]
    if before.step == "slide" and (refill := next((card for card in before.position().refills if card in come), None)):
        come.remove(refill)
    if come:
        yield _("New in the grid, and not by a refill: {cards}.", cards=listed(card.name for card in come))
    if gone := [card for card in old.cards if card and card not in new.cards]:
        yield _(
            "Gone from the grid, and now taken to be in the pile: {cards}.", cards=listed(card.name for card in gone)
        )
    elif before.step == "slide" and way_to(due := before.position(), new) is None:
        yield ngettext(
            "It takes more than {count} move to get to that grid. If it was misread, undo it.",
            "It takes more than {count} moves to get to that grid. If it was misread, undo it.",
            due.moves,
        )
