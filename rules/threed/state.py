"""A game of Threed between two steps. Players are their seats, from 0, clockwise."""

from dataclasses import dataclass, replace
from typing import Final, Literal, Self

from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _
from threesomes.rules.threed.art import ART_CARDS, ArtCard, Grid, Place, collected
from threesomes.rules.threed.slides import Position, SlideRules, Threed
from threesomes.rules.threed.tricks import (
    HAND_SIZES,
    SIDES,
    SUITS,
    Laid,
    Side,
    TrickCard,
    crossings,
    free_lanes,
    judge,
    lane_name,
    suit_name,
    suits_to_follow,
    trick_at,
)

Step = Literal["grid", "pile_top", "card", "crossing", "trick", "slide", "over"]

PLAYERS_WHO_DROP_A_SUIT: Final = 3


@dataclass(frozen=True, slots=True)
class Hand:
    """What the referee knows of one player's trick cards in this deal."""

    played: tuple[TrickCard, ...] = ()
    lacks: frozenset[str] = frozenset()  # suits that lay face up when they played another


@dataclass(frozen=True, slots=True)
class Trick:
    """A trick that has been won. A light game knows neither its cards nor the reason."""

    winner: int
    rank: int
    taken: ArtCard
    place: Place
    cards: tuple[Laid, ...] = ()
    reason: str = ""


@dataclass(frozen=True, slots=True)
class State:
    """Each method that changes the game gives a new state, or raises `IllegalError`."""

    rules: SlideRules
    teams: tuple[tuple[int, ...], ...]
    refereed: bool
    redeals: bool  # when nobody can play; otherwise that is a draw
    turn: int  # who plays next, unless they must be skipped
    won: tuple[tuple[ArtCard, ...], ...]
    hands: tuple[Hand, ...]
    sides: tuple[Side, ...]
    sides_known: bool = False  # the players said where they sit
    art_set: str = ""
    suit_out: str | None = None  # the suit that three players have dropped, if they said
    grid: Grid | None = None
    pile_top: ArtCard | None = None  # None when the pile is empty, and while its new top is not known
    table: tuple[Laid, ...] = ()  # in the order played
    deal: int = 1
    gathered: tuple[Laid, ...] = ()  # what lay on the table when the deal before ended
    trick: Trick | None = None  # the latest
    threed: Threed | None = None  # made by the winner of the latest trick
    drawn: bool = False

    @classmethod
    def new(
        cls,
        teams: tuple[tuple[int, ...], ...],
        starter: int,
        rules: SlideRules,
        *,
        refereed: bool,
        redeals: bool = True,
    ) -> Self:
        players = sum(map(len, teams))
        rules = replace(rules, pooled=rules.pooled and len(teams) < players)
        return cls(rules, teams, refereed, redeals, starter, ((),) * players, (Hand(),) * players, seating(players))

    @property
    def players(self) -> int:
        return len(self.won)

    @property
    def seats(self) -> range:
        return range(self.players)

    @property
    def step(self) -> Step:
        """What the game is waiting for."""
        if self.threed or self.drawn:
            return "over"
        if self.grid is None:
            return "grid"
        if self.pile_top is None and self.unseen:
            return "pile_top"
        if self.grid.hole is not None:
            return "slide"
        if self.crossings:
            return "crossing"
        return "card" if self.refereed else "trick"

    @property
    def to_play(self) -> int:
        """Who slides or picks a crossing, or else who lays the next card."""
        if self.trick and self.grid and self.grid.hole is not None:
            return self.trick.winner
        if self.crossings:
            return self.sides.index(self.table[-1].side)
        clockwise = ((self.turn + step) % self.players for step in range(self.players))
        return next(filter(self.can_play, clockwise), self.turn)

    @property
    def crossings(self) -> tuple[Place, ...]:
        return crossings(self.table, self.players)

    @property
    def unseen(self) -> tuple[ArtCard, ...]:
        """The pile's cards, but for a known top."""
        seen = {self.pile_top, *(self.grid.cards if self.grid else ())}.union(*self.won)
        return tuple(card for card in ART_CARDS if card not in seen)

    @property
    def played(self) -> frozenset[TrickCard]:
        return frozenset(card for hand in self.hands for card in hand.played)

    @property
    def suits(self) -> tuple[str, ...]:
        """The suits that can be in this deal. Three players drop one: if unnamed, it shows once four are played."""
        if self.suit_out:
            return tuple(suit for suit in SUITS if suit != self.suit_out)
        seen = {card.suit for card in self.played}
        return tuple(suit for suit in SUITS if suit in seen) if len(seen) == self.players + 1 else SUITS

    def team_of(self, player: int) -> tuple[int, ...]:
        return next(team for team in self.teams if player in team)

    def holding(self, player: int) -> tuple[ArtCard, ...]:
        """The won cards that are this player's to use: their own, or their team's if partners pool them."""
        holders = self.team_of(player) if self.rules.pooled else (player,)
        return tuple(card for holder in holders for card in self.won[holder])

    def cards_left(self, player: int) -> int:
        return HAND_SIZES[self.players] - len(self.hands[player].played)

    def can_play(self, player: int) -> bool:
        return bool(self.cards_left(player) and free_lanes(self.table, self.sides[player]))

    def position(self, moves: int | None = None) -> Position:
        """The slide that is to be made, with the moves that its winning rank gives unless others are named."""
        if self.grid is None or self.trick is None or self.step != "slide":
            raise IllegalError(_("No slide is due at this point."))
        winner, taken = self.trick.winner, self.trick.taken
        team = self.team_of(winner)
        return Position(
            grid=self.grid,
            moves=self.rules.moves_for(self.trick.rank) if moves is None else moves,
            pile_top=self.pile_top,
            taken=taken if taken in self.won[winner] else None,
            own=tuple(card for card in self.won[winner] if card != taken),
            opponents=tuple(cards for player, cards in enumerate(self.won) if player not in team),
            partner=next((self.won[player] for player in team if player != winner), None),
            rules=self.rules,
        )

    def with_grid(self, grid: Grid, threed: Threed | None = None) -> Self:
        """This grid on the table: its cards are no longer anybody's, nor the pile's."""
        won = tuple(tuple(card for card in cards if card not in grid.cards) for cards in self.won)
        top = None if self.pile_top in grid.cards else self.pile_top
        state = replace(self, grid=grid, won=won, pile_top=top, threed=threed)
        if top is None and len(state.unseen) == 1:
            state = replace(state, pile_top=state.unseen[0])
        return state._go_on()

    def with_referee(self, refereed: bool) -> Self:
        """A light game does not follow the trick cards, so what was known of them is forgotten."""
        if refereed == self.refereed:
            return self
        return replace(self, refereed=refereed, table=(), hands=(Hand(),) * self.players)

    def with_suit_out(self, suit: str | None) -> Self:
        if suit and self.players != PLAYERS_WHO_DROP_A_SUIT:
            raise IllegalError(_("Four players use all five suits."))
        if any(card.suit == suit for card in self.played):
            raise IllegalError(_("That suit cannot be out: it has been played in this deal."))
        return replace(self, suit_out=suit)

    def with_pile_top(self, card: ArtCard) -> Self:
        if self.grid is None:
            raise IllegalError(_("The grid has not been laid."))
        if card != self.pile_top and card not in self.unseen:
            where = _("in the grid") if card in self.grid.cards else _("among the cards won")
            raise IllegalError(
                _("The {card} cannot be on top of the pile: it is {where}.", card=card.label, where=where)
            )
        return replace(self, pile_top=card)

    def lay(self, player: int, card: TrickCard, lane: int, *, guessed: bool = False) -> Self:
        """A trick card laid. If it makes just one crossing, that trick is won.

        Where the order of play is `guessed`, the card says nothing of the suits that its player lacks.
        """
        self.full_grid()
        side, hand = self.sides[player], self.hands[player]
        if self.crossings:
            raise IllegalError(_("The card before made several crossings, and none has been picked."))
        if not self.cards_left(player):
            raise IllegalError(_("That player has no trick cards left in this deal."))
        if lane not in free_lanes(self.table, side):
            raise IllegalError(
                _("A card already lies at {lane} on that side. Pick a free place.", lane=lane_name(side, lane))
            )
        if card in self.played:
            raise IllegalError(
                _(
                    "The {card} has been played in this deal. If that was a slip, edit it in the history.",
                    card=card.name,
                )
            )
        if card.suit not in self.suits:
            raise IllegalError(
                _("Three players use four suits, and {suit} would be the fifth.", suit=suit_name(card.suit))
            )
        face_up = suits_to_follow(self.table)
        hand = Hand((*hand.played, card), hand.lacks if guessed or card.suit in face_up else hand.lacks.union(face_up))
        state = replace(
            self,
            table=(*self.table, Laid(card, side, lane)),
            hands=(*self.hands[:player], hand, *self.hands[player + 1 :]),
            turn=(player + 1) % self.players,
        )
        return state.cross(state.crossings[0]) if len(state.crossings) == 1 else state._go_on()

    def cross(self, place: Place) -> Self:
        """The trick at this crossing won. Its cards leave play; other trick cards stay where they are."""
        if place not in self.crossings:
            raise IllegalError(_("The trick cards do not cross at {place}.", place=place.name))
        cards = trick_at(self.table, place)
        verdict = judge([laid.card for laid in cards])
        best = cards[verdict.winner]
        trick = Trick(self.sides.index(best.side), best.card.rank, self.card_at(place), place, cards, verdict.reason)
        return replace(self, table=tuple(laid for laid in self.table if laid not in cards))._won(trick)

    def take(self, place: Place, winner: int, rank: int) -> Self:
        """A trick won that the players judged themselves."""
        return self._won(Trick(winner, rank, self.card_at(place), place))

    def _won(self, trick: Trick) -> Self:
        winner = trick.winner
        won = (*self.won[:winner], (*self.won[winner], trick.taken), *self.won[winner + 1 :])
        holders = self.team_of(winner) if self.rules.pooled else (winner,)
        picture = collected(card for holder in holders for card in won[holder])
        return replace(
            self,
            grid=self.full_grid().put(trick.place, None),
            won=won,
            trick=trick,
            turn=(winner + 1) % self.players,
            threed=Threed(picture, "collection") if picture else None,
        )

    def _go_on(self) -> Self:
        """Redeal, or call a draw, if a card is due and nobody can play one."""
        sliding = self.grid is not None and self.grid.hole is not None
        if self.threed or sliding or self.crossings or any(map(self.can_play, range(self.players))):
            return self
        return self._dealt_again() if self.redeals else replace(self, drawn=True)

    def after_unseen_cards(self) -> Self:
        """The next deal, after the last cards of this one were laid unrecorded and made no trick."""
        room = [min(self.cards_left(seat), len(free_lanes(self.table, self.sides[seat]))) for seat in self.seats]
        clockwise = [(self.turn + step) % self.players for step in self.seats]
        last = max(reversed(clockwise), key=room.__getitem__)
        return replace(self._dealt_again(), turn=(last + 1) % self.players)

    def _dealt_again(self) -> Self:
        return replace(self, table=(), gathered=self.table, hands=(Hand(),) * self.players, deal=self.deal + 1)

    def full_grid(self) -> Grid:
        if self.grid is None:
            raise IllegalError(_("The grid has not been laid."))
        if self.grid.hole is not None:
            raise IllegalError(_("The slide of the trick before has not been made."))
        return self.grid

    def card_at(self, place: Place) -> ArtCard:
        card = self.full_grid()[place]
        assert card is not None
        return card


def seating(players: int, first_side: Side = "bottom", empty_side: Side = "top") -> tuple[Side, ...]:
    """Each player's side, clockwise from the first player's. Three players leave one side empty."""
    start = SIDES.index(first_side)
    clockwise = SIDES[start:] + SIDES[:start]
    if players == len(SIDES):
        return clockwise
    if first_side == empty_side:
        raise IllegalError(_("The first player cannot sit at the empty side."))
    return tuple(side for side in clockwise if side != empty_side)
