"""Playouts: the unseen trick cards are dealt at random, and everybody plays carefully until the next trick is won.

A careful player looks only at the card that they lay. They take a trick that wins the game, never hand one over if
they can help it, and otherwise like their side to win the trick. Cards are bits here, and places are their numbers.
"""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Final, NamedTuple

from threesomes.rules.threed.art import SIZE, Place
from threesomes.rules.threed.bits import BIT, CARD, SUIT_OF, bits, contest
from threesomes.rules.threed.state import State
from threesomes.rules.threed.tricks import SUITS, TRICK_CARDS, Side, TrickCard, faces_columns

GameCards = Sequence[Sequence[int]]
"""[player][place]: the trick cards with which taking that place wins the game."""

_LIKES_GAME: Final = 10
_LIKES_TRICK: Final = 1
_DEAL_TRIES: Final = 5


class Won(NamedTuple):
    """A trick at the end of a playout."""

    winner: int
    place: int
    card: int


class Deal(NamedTuple):
    """One guess at everybody's hand, with the luck that settles what careful players do not mind."""

    hands: tuple[int, ...]
    orders: tuple[list[int], ...]  # each hand, in the order in which its player parts with cards
    owners: dict[int, int]  # of the cards in hand and on the table
    luck: int  # its digits choose among lanes
    top: int  # chooses among the cards that the pile may show


class Lane(NamedTuple):
    """A free lane. The four rows and then the four columns are lines 0 to 7."""

    number: int
    line: int
    slot: int  # its bit among the lanes that are taken
    crossings: tuple[tuple[int, int], ...]  # that a card here would make: the place, and the other line through it


@cache
def free_lanes_of(sides: tuple[Side, ...], taken: int, player: int) -> tuple[tuple[Lane, ...], tuple[Lane, ...]]:
    """A player's free lanes: those in which a card makes no trick, and those in which it does."""
    counts = [0] * (2 * SIZE)
    for seat, side in enumerate(sides):
        for lane in range(SIZE):
            counts[_line(side, lane)] += bool(taken & _slot(seat, lane))
    lanes = []
    for lane in range(SIZE):
        line, crossings = _line(sides[player], lane), []
        for across in range(SIZE):
            place = Place(across, lane) if faces_columns(sides[player]) else Place(lane, across)
            other = across if faces_columns(sides[player]) else SIZE + across
            if counts[line] + counts[other] + 1 == len(sides):
                crossings.append((place.number, other))
        if not taken & _slot(player, lane):
            lanes.append(Lane(lane, line, _slot(player, lane), tuple(crossings)))
    return tuple(lane for lane in lanes if not lane.crossings), tuple(lane for lane in lanes if lane.crossings)


def _line(side: Side, lane: int) -> int:
    return SIZE + lane if faces_columns(side) else lane


def _slot(player: int, lane: int) -> int:
    return 1 << (player * SIZE + lane)


class Playouts:
    """Playouts from one state of the table, as one player sees it. `hand` is theirs, or None if it is not known."""

    def __init__(self, state: State, player: int, hand: Sequence[TrickCard] | None) -> None:
        self._state, self._player, self._hand = state, player, hand
        self._allies = [[other in state.team_of(seat) for other in range(state.players)] for seat in state.seats]
        self._lines, self._taken, self._face_up, self._owners = [0] * (2 * SIZE), 0, 0, {}
        for laid in state.table:
            seat, card = state.sides.index(laid.side), BIT[laid.card]
            self._lines[_line(laid.side, laid.lane)] |= card
            self._taken |= _slot(seat, laid.lane)
            self._face_up |= SUIT_OF[card]
            self._owners[card] = seat
        seen = state.played.union(hand or ())
        suits = state.suits
        self._unseen = [BIT[card] for card in TRICK_CARDS if card.suit in suits and card not in seen]
        # Three players who have not said which suit is out have dropped one of those that nobody has seen.
        unseen_suits = [suit for suit in SUITS if all(card.suit != suit for card in seen)]
        self._maybe_out = [_suits([suit]) for suit in unseen_suits] if len(suits) > state.players + 1 else []
        others = [seat for seat in state.seats if seat != player or hand is None]
        self._to_deal = [
            (seat, state.cards_left(seat), _suits(state.hands[seat].lacks))
            for seat in sorted(others, key=lambda seat: -len(state.hands[seat].lacks))
        ]

    @property
    def lanes(self) -> tuple[tuple[Lane, ...], tuple[Lane, ...]]:
        """The player's free lanes: those that make no trick, and those that do."""
        return free_lanes_of(self._state.sides, self._taken, self._player)

    def deal(self, rng: Random) -> Deal:
        """The unseen cards shared out, where possible with none of a suit to a player who is known to lack it."""
        out = rng.choice(self._maybe_out) if self._maybe_out else 0
        orders: list[list[int]] = [[] for _seat in self._state.seats]
        for _try in range(_DEAL_TRIES):
            pack = sorted((card for card in self._unseen if not card & out), key=lambda _card: rng.random())
            for seat, count, lacks in self._to_deal:
                if lacks:
                    pack.sort(key=lambda card: bool(card & lacks))
                orders[seat], pack = pack[:count], pack[count:]
                if lacks:
                    rng.shuffle(pack)
            if not any(sum(orders[seat]) & lacks for seat, _count, lacks in self._to_deal):
                break
        if self._hand is not None:
            orders[self._player] = sorted(sorted(BIT[card] for card in self._hand), key=lambda _card: rng.random())
        owners = self._owners | {card: seat for seat, order in enumerate(orders) for card in order}
        return Deal(tuple(map(sum, orders)), tuple(orders), owners, rng.getrandbits(60), rng.getrandbits(16))

    def after_card(self, deal: Deal, game_cards: GameCards, card: int, lane: Lane) -> Won | None:
        """The next trick, once the player has laid this card in a lane where it makes none."""
        hands, lines = list(deal.hands), self._lines.copy()
        hands[self._player] ^= card
        lines[lane.line] |= card
        taken, face_up = self._taken | lane.slot, self._face_up | SUIT_OF[card]
        return self._play(deal, game_cards, hands, lines, taken, face_up)

    def after_slide(self, deal: Deal, game_cards: GameCards) -> Won | None:
        """The next trick, once the player has made their slide."""
        return self._play(deal, game_cards, list(deal.hands), self._lines.copy(), self._taken, self._face_up)

    def _play(
        self, deal: Deal, game_cards: GameCards, hands: list[int], lines: list[int], taken: int, face_up: int
    ) -> Won | None:
        """Play on from the player's left, to the next trick. None if nobody can play before there is one."""
        sides, players = self._state.sides, len(hands)
        player, luck, skipped = self._player, deal.luck, 0
        while skipped < players:
            player = (player + 1) % players
            legal = hands[player] & face_up or hands[player]
            quiet, closing = free_lanes_of(sides, taken, player)
            if not legal or not (quiet or closing):
                skipped += 1
                continue
            if closing:
                liking, won = self._best_trick(deal, game_cards, player, legal, lines, closing)
                if liking > 0 or not quiet:
                    return won
            card = _first(deal.orders[player], legal)
            luck, choice = divmod(luck, len(quiet))
            hands[player] ^= card
            lines[quiet[choice].line] |= card
            taken |= quiet[choice].slot
            face_up |= SUIT_OF[card]
            skipped = 0
        return None

    def _best_trick(
        self, deal: Deal, game_cards: GameCards, player: int, legal: int, lines: list[int], lanes: Sequence[Lane]
    ) -> tuple[int, Won | None]:
        """The trick that a careful player would soonest make, and how much they like it."""
        best, best_liking = None, -_LIKES_GAME - 1
        for lane in lanes:
            for place, other_line in lane.crossings:
                winning, losing = contest(lines[lane.line] | lines[other_line])
                if cards := winning & legal & game_cards[player][place]:
                    return _LIKES_GAME, Won(player, place, _first(deal.orders[player], cards))
                if winning & legal and best_liking < _LIKES_TRICK:
                    best, best_liking = Won(player, place, _first(deal.orders[player], winning & legal)), _LIKES_TRICK
                for cards, card in losing:
                    if cards & legal:
                        winner = deal.owners[card]
                        worth = _LIKES_GAME if card & game_cards[winner][place] else _LIKES_TRICK
                        liking = worth if self._allies[player][winner] else -worth
                        if liking > best_liking:
                            best, best_liking = Won(winner, place, card), liking
        return best_liking, best


def _first(order: list[int], among: int) -> int:
    for card in order:
        if card & among:
            return card
    raise ValueError("None of these cards is in the hand.")


def _suits(names: Sequence[str] | frozenset[str]) -> int:
    return bits(card for card in CARD.values() if card.suit in names)
