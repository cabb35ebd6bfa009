"""Advice on a card, a crossing or a slide, best first. docs/threed-methods.md gives the method.

It sees the table, the cards played and at most one hand: that of the player to play. The same position always gets
the same advice.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, log2
from random import Random
from typing import Final, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _, ngettext
from threesomes.rules.threed.adviser import Plan, Prospect, advise, prospects, shortest_wins
from threesomes.rules.threed.art import PLACES, ArtCard, Place
from threesomes.rules.threed.bits import BIT, CARD
from threesomes.rules.threed.geometry import FAR
from threesomes.rules.threed.moves import Cross, Lay, Slide
from threesomes.rules.threed.playouts import Deal, GameCards, Lane, Playouts, Won
from threesomes.rules.threed.stakes import game_cards, slides_needed
from threesomes.rules.threed.state import State
from threesomes.rules.threed.tricks import HAND_SIZES, Laid, TrickCard, judge, playable, trick_at
from threesomes.rules.words import percent

PLAYOUTS: Final = 2_000  # for one piece of advice
MOST_ADVICE: Final = 3

# What the next trick is worth to us, by the number of players, where winning the game with it is 1.
_GAME_LOST: Final = {3: -1.0, 4: -2.0}
_TRICK_WON: Final = 0.15
_TRICK_LOST: Final = -0.1

_SLIDES_PLAYED_OUT: Final = 16
_SCOUTING_DEALS: Final = 150  # to see which tricks the table makes likely, before any slide is played out
_WORTH_SAYING: Final = 0.05  # a smaller chance is left out of a reason

_Choice = TypeVar("_Choice", Lay, Plan)


@dataclass(frozen=True, slots=True)
class Advice:
    move: Lay | Cross | Slide
    reason: str


@dataclass(slots=True)
class _Tally:
    """How the next trick went for our side, over some playouts."""

    players: int
    playouts: int = 0
    games_won: int = 0
    games_lost: int = 0
    tricks_won: int = 0  # that do not end the game
    tricks_lost: int = 0

    def count(self, won: Won | None, cards: GameCards, team: tuple[int, ...]) -> None:
        self.playouts += 1
        if won is None:
            return
        if won.card & cards[won.winner][won.place]:
            self.games_won += won.winner in team
            self.games_lost += won.winner not in team
        else:
            self.tricks_won += won.winner in team
            self.tricks_lost += won.winner not in team

    @property
    def worth(self) -> float:
        games = self.games_won + _GAME_LOST[self.players] * self.games_lost
        return (games + _TRICK_WON * self.tricks_won + _TRICK_LOST * self.tricks_lost) / self.playouts

    @property
    def reason(self) -> str:
        won, lost = self.games_won / self.playouts, self.games_lost / self.playouts
        if won >= _WORTH_SAYING and lost >= _WORTH_SAYING:
            return _(
                "The next trick wins you the game {won}, and loses it {lost}.", won=percent(won), lost=percent(lost)
            )
        if won >= _WORTH_SAYING:
            return _("Sets up a win: about {share} with the next trick.", share=percent(won))
        if lost >= _WORTH_SAYING:
            return _("Risks the game: about {share} with the next trick.", share=percent(lost))
        share = (self.games_won + self.tricks_won) / self.playouts
        return _("Little risk. Your side takes the next trick about {share} of the time.", share=percent(share))


@dataclass(slots=True)
class _Candidate(Generic[_Choice]):
    """A move whose worth is found by playouts. `play` gives one's trick, and the cards that win the game in it."""

    choice: _Choice
    play: Callable[[Deal], tuple[Won | None, GameCards]]
    tally: _Tally


def advice_for(state: State, names: Mapping[int, str], hand: Sequence[TrickCard] | None = None) -> list[Advice]:
    """What the player to play should do next. Only advice on a card needs their `hand`."""
    if hand is not None:
        check_hand(state, hand)
    match state.step:
        case "card" if hand:
            return _on_card(state, names, hand)[:MOST_ADVICE]
        case "card":
            raise IllegalError(_("Advice on a card needs the hand of the player to play."), code="hand_needed")
        case "crossing":
            return _on_crossing(state, names)
        case "slide":
            plans = slide_plans(state, hand)
            return [Advice(Slide(plan.slides, plan.refill), reason) for plan, reason in plans]
        case "trick":
            raise IllegalError(_("A light game does not follow the trick cards, so it has advice only on slides."))
    raise IllegalError(_("There is advice on a card, a crossing or a slide, and none of them is due."))


def check_hand(state: State, hand: Sequence[TrickCard]) -> None:
    """Refuse a hand that nobody at this table can hold."""
    if len(hand) > (most := HAND_SIZES[state.players]):
        raise IllegalError(_("A hand has at most {most} cards, and this one has {count}.", most=most, count=len(hand)))
    played, suits = state.played, state.suits
    for card in hand:
        if hand.count(card) > 1:
            raise IllegalError(_("The {card} is in the hand twice.", card=card.name))
        if card in played:
            raise IllegalError(_("The {card} has been played in this deal. Take it out of the hand.", card=card.name))
        if card.suit not in suits:
            raise IllegalError(_("The {card} is of the suit that is out. Take it out of the hand.", card=card.name))


def _on_card(state: State, names: Mapping[int, str], hand: Sequence[TrickCard]) -> list[Advice]:
    player = state.to_play
    cards = game_cards(slides_needed(state), state.rules.moves)
    playouts = Playouts(state, player, hand)
    quiet, closing = playouts.lanes
    legal = sorted(playable(hand, state.table), key=BIT.__getitem__)

    ranked: list[tuple[float, Advice]] = []
    for card in legal:
        for lane in closing:
            table = (*state.table, Laid(card, state.sides[player], lane.number))
            tricks = [_trick_made(state, table, PLACES[place], cards, names) for place, _line in lane.crossings]
            worth, reason = max(tricks, key=lambda trick: trick[0])
            ranked.append((worth, Advice(Lay(player, card, lane.number), reason)))

    def play(card: int, lane: Lane, deal: Deal) -> tuple[Won | None, GameCards]:
        return playouts.after_card(deal, cards, card, lane), cards

    if all(worth < 1 for worth, _advice in ranked):
        candidates = [
            _Candidate(Lay(player, card, lane.number), partial(play, BIT[card], lane), _Tally(state.players))
            for card in legal
            for lane in quiet
        ]
        best = _race(candidates, playouts, _luck(state, hand), state.team_of(player))
        # A later candidate had fewer playouts, and may not overtake the winner of the race by luck.
        ceiling = best[0].tally.worth if best else 0
        ranked += [(min(each.tally.worth, ceiling), Advice(each.choice, each.tally.reason)) for each in best]
    return [advice for _worth, advice in sorted(ranked, key=lambda pair: -pair[0])]


def _on_crossing(state: State, names: Mapping[int, str]) -> list[Advice]:
    cards = game_cards(slides_needed(state), state.rules.moves)
    tricks = {place: _trick_made(state, state.table, place, cards, names) for place in state.crossings}
    return [Advice(Cross(place), tricks[place][1]) for place in sorted(tricks, key=lambda place: -tricks[place][0])]


def _trick_made(
    state: State, table: Sequence[Laid], place: Place, cards: GameCards, names: Mapping[int, str]
) -> tuple[float, str]:
    """What the trick at this crossing is worth to the player who laid the last card, and why."""
    trick = trick_at(table, place)
    best = trick[judge([laid.card for laid in trick]).winner]
    player, winner = state.sides.index(table[-1].side), state.sides.index(best.side)
    ours, art, moves = winner in state.team_of(player), state.card_at(place), state.rules.moves_for(best.card.rank)
    values = {"name": names[winner], "card": art.name}
    if BIT[best.card] & cards[winner][place.number]:
        if winner == player:
            return 1, _("Takes the {card} and wins the game.", card=art.name)
        return 1 if ours else _GAME_LOST[state.players], _("{name} takes the {card} and wins the game.", **values)
    worth = (_TRICK_WON if ours else _TRICK_LOST) * _appeal(art, state.holding(winner), moves)
    if winner == player:
        return worth, ngettext(
            "Takes the {card}, with {count} move.", "Takes the {card}, with {count} moves.", moves, card=art.name
        )
    return worth, _("{name} takes the {card}, and cannot win with it.", **values)


def _appeal(art: ArtCard, held: Sequence[ArtCard], moves: int) -> float:
    """About 1: more for a trick with many moves, or whose art card makes a pair with one already won."""
    pairs = any(card.picture == art.picture for card in held)
    return 0.8 + 0.05 * moves + 0.2 * pairs


def slide_plans(state: State, hand: Sequence[TrickCard] | None = None) -> list[tuple[Plan, str]]:
    """The best slides, each with its reason: the shortest wins, or else those best for the likely next trick."""
    position = state.position()
    plans = shortest_wins(position) if state.refereed else advise(position)
    if plans:
        return [(plan, plan.reason) for plan in plans[:MOST_ADVICE]]
    player, rng = state.to_play, _luck(state, hand)
    playouts = Playouts(state, player, hand)
    ways, by_refill = prospects(position)
    likely = _likely_tricks(state, playouts, rng)
    holdings = [_holdings_after(state, prospect.refill) for prospect in by_refill]
    worths = np.array([_rough_worth(*pair, likely) for pair in zip(by_refill, holdings, strict=True)])

    candidates, seen = [], set()
    for index in np.argsort(-worths, axis=None, kind="stable"):
        number, way = divmod(int(index), len(ways.slides))
        if (worth := worths[number, way]) in seen:
            continue  # as good as a shorter slide, so almost surely the same stakes
        seen.add(worth)
        prospect, by_top = by_refill[number], []
        for tops in prospect.tops:
            needed = [prospect.next_trick.slides_needed(held, tops[0])[way].tolist() for held in holdings[number]]
            by_top += [game_cards(needed, state.rules.moves)] * len(tops)
        plan = Plan(ways.slides[way], prospect.refill)
        candidates.append(_Candidate(plan, partial(_play_slide, playouts, by_top), _Tally(state.players)))
        if len(candidates) == _SLIDES_PLAYED_OUT:
            break
    best = _race(candidates, playouts, rng, state.team_of(player))[:MOST_ADVICE]
    return [(each.choice, each.tally.reason) for each in best]


def _play_slide(playouts: Playouts, by_top: Sequence[GameCards], deal: Deal) -> tuple[Won | None, GameCards]:
    cards = by_top[deal.top % len(by_top)]
    return playouts.after_slide(deal, cards), cards


def _holdings_after(state: State, refill: ArtCard) -> list[tuple[ArtCard, ...]]:
    return [tuple(card for card in state.holding(player) if card != refill) for player in state.seats]


def _likely_tricks(state: State, playouts: Playouts, rng: Random) -> NDArray[np.float64]:
    """[player, place, slides]: what it costs or gains us if the player could win there with that many slides."""
    team = state.team_of(state.to_play)
    nothing_at_stake = [[0] * len(PLACES)] * state.players
    # Players steer towards a trick that wins, so even one that no playout reaches has some weight.
    rare = [sum(moves >= slides for moves in state.rules.moves) / 9 for slides in range(FAR + 1)]
    likely = np.tile(np.array(rare) * 0.5, (state.players, len(PLACES), 1))
    for _deal in range(_SCOUTING_DEALS):
        if won := playouts.after_slide(playouts.deal(rng), nothing_at_stake):
            likely[won.winner, won.place, : state.rules.moves_for(CARD[won.card].rank) + 1] += 1
    worths = [1 if player in team else _GAME_LOST[state.players] for player in state.seats]
    likely *= np.array(worths)[:, None, None]
    return likely


def _rough_worth(
    prospect: Prospect, holdings: Sequence[tuple[ArtCard, ...]], likely: NDArray[np.float64]
) -> NDArray[np.float64]:
    """For each arrangement: the games won with the likely next tricks, less the games lost."""
    total, places = np.zeros(len(prospect.next_trick.places)), np.arange(len(PLACES))
    for player, held in enumerate(holdings):
        for tops in prospect.tops:
            total += len(tops) * likely[player, places, prospect.next_trick.slides_needed(held, tops[0])].sum(axis=1)
    return total / sum(map(len, prospect.tops))


def _race(
    candidates: list[_Candidate[_Choice]], playouts: Playouts, rng: Random, team: tuple[int, ...]
) -> list[_Candidate[_Choice]]:
    """The candidates, best first. All play the same deals, and after each round the worse half drops out."""
    rounds = max(1, ceil(log2(max(len(candidates), 1))))
    running, dropped = candidates, list[_Candidate[_Choice]]()
    for _round in range(rounds if candidates else 0):
        for _deal in range(min(PLAYOUTS // (rounds * len(running)), 100)):
            deal = playouts.deal(rng)
            for candidate in running:
                candidate.tally.count(*candidate.play(deal), team)
        running = sorted(running, key=lambda candidate: -candidate.tally.worth)
        half = ceil(len(running) / 2)
        running, dropped = running[:half], running[half:] + dropped
    return running + dropped


def _luck(state: State, hand: Sequence[TrickCard] | None) -> Random:
    """Random numbers that depend only on the position."""
    return Random(f"{state.grid} {state.table} {sorted(BIT[card] for card in hand or ())}")
