"""The slide: the position in which a trick's winner finds themselves, and what they may do in it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final, Literal

from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _
from threesomes.rules.threed.art import ART_CARDS, PICTURE_NAMES, ArtCard, Grid, Place, collected
from threesomes.rules.threed.tricks import DEFAULT_MOVES, RANKS, check_rank

MOST_MOVES: Final = 9  # that a house rule may give; each move more doubles the search


@dataclass(frozen=True, slots=True)
class SlideRules:
    """The house rules that bear on a slide."""

    moves: tuple[int, ...] = DEFAULT_MOVES  # for a winning card of each rank, 1 to 9
    columns: bool = False  # a picture from top to bottom in one column counts too
    refill_taken: bool = False  # the card just won may always be the refill
    pooled: bool = False  # partners' won cards are one collection

    def __post_init__(self) -> None:
        if len(self.moves) != len(RANKS) or not all(0 <= moves <= MOST_MOVES for moves in self.moves):
            raise IllegalError(_("The table of moves needs nine numbers from 0 to {most}.", most=MOST_MOVES))

    @property
    def most_moves(self) -> int:
        return max(*self.moves, *DEFAULT_MOVES)

    def moves_for(self, rank: int) -> int:
        check_rank(rank)
        return self.moves[rank - 1]


@dataclass(frozen=True, slots=True)
class Threed:
    """A finished picture, and where it is."""

    picture: str
    where: Literal["grid", "collection"]

    @property
    def name(self) -> str:
        return PICTURE_NAMES[self.picture]


@dataclass(frozen=True, slots=True)
class Position:
    """The table as the winner of a trick sees it, with the art card taken and the slide still to make."""

    grid: Grid
    moves: int
    pile_top: ArtCard | None  # None when the pile is empty
    taken: ArtCard | None = None  # the card just won
    own: tuple[ArtCard, ...] = ()  # won in earlier tricks
    opponents: tuple[tuple[ArtCard, ...], ...] = ((),)
    partner: tuple[ArtCard, ...] | None = None  # None without a partner
    rules: SlideRules = SlideRules()

    def __post_init__(self) -> None:
        if self.grid.hole is None:
            raise IllegalError(_("The grid has no hole. Leave the place of the card just won empty."))
        if not 0 <= self.moves <= self.rules.most_moves:
            raise IllegalError(_("The moves must be from 0 to {most}.", most=self.rules.most_moves))
        if not 1 <= len(self.opponents) <= 3:
            raise IllegalError(_("There can be one to three opponents."))
        check_once(self._whereabouts())
        for cards in (self.partner or (), *self.rivals):
            if picture := collected(cards):
                name = PICTURE_NAMES[picture]
                raise IllegalError(_("Somebody already holds the whole {picture}, so the game is over.", picture=name))
        if not self.refills:
            raise IllegalError(_("There is nothing to refill with. Give the pile's top, or a card you have won."))

    def _whereabouts(self) -> Iterator[tuple[str, Iterable[ArtCard | None]]]:
        yield _("in the grid"), self.grid.cards
        yield _("on top of the pile"), (self.pile_top,)
        yield _("the card just won"), (self.taken,)
        yield _("among your own cards"), self.own
        yield _("among your partner's cards"), self.partner or ()
        for number, cards in enumerate(self.opponents, 1):
            yield _("among opponent {number}'s cards", number=number), cards

    @property
    def hole(self) -> Place:
        assert self.grid.hole is not None
        return self.grid.hole

    @property
    def unseen(self) -> tuple[ArtCard, ...]:
        """The cards that may lie under the pile's top."""
        seen = {card for _where, cards in self._whereabouts() for card in cards}
        return tuple(card for card in ART_CARDS if card not in seen) if self.pile_top else ()

    @property
    def stock(self) -> tuple[ArtCard, ...]:
        """The cards from earlier tricks that are the winner's to use."""
        return self.own + (self.partner or ()) if self.rules.pooled else self.own

    @property
    def collection(self) -> tuple[ArtCard, ...]:
        return (*self.stock, self.taken) if self.taken else self.stock

    @property
    def rivals(self) -> tuple[tuple[ArtCard, ...], ...]:
        """The cards that are each opponent's to use."""
        return (sum(self.opponents, ()),) if self.rules.pooled else self.opponents

    @property
    def refills(self) -> tuple[ArtCard, ...]:
        """The cards that may fill the hole, the pile's top first."""
        cards = (self.pile_top, *self.stock) if self.pile_top else self.stock
        return (*cards, self.taken) if self.taken and (self.rules.refill_taken or not cards) else cards

    @property
    def threed(self) -> Threed | None:
        """The Threed that the winner has before any slide."""
        if picture := collected(self.collection):
            return Threed(picture, "collection")
        return threed_in(self.grid, self.rules)


def threed_in(grid: Grid, rules: SlideRules) -> Threed | None:
    picture = grid.threed(columns=rules.columns)
    return Threed(picture, "grid") if picture else None


def check_once(whereabouts: Iterable[tuple[str, Iterable[ArtCard | None]]]) -> None:
    """Refuse a card that is in two of these named places, or twice in one."""
    found: dict[ArtCard, str] = {}
    for where, cards in whereabouts:
        for card in filter(None, cards):
            if found.get(card) == where:
                raise IllegalError(_("The {card} is {where} twice.", card=card.label, where=where))
            if card in found:
                raise IllegalError(
                    _("The {card} is in two places: {one} and {other}.", card=card.label, one=found[card], other=where)
                )
            found[card] = where


def slide(position: Position, slides: Sequence[Place]) -> tuple[Grid, Threed | None]:
    """The grid after these slides, with its hole still open, and the Threed made so far."""
    if len(slides) > position.moves:
        raise IllegalError(_("Too many slides: this trick allows at most {most}.", most=position.moves))
    grid, threed = position.grid, position.threed
    for place in slides:
        if threed:
            raise IllegalError(_("The {picture} is already complete, so nothing more slides.", picture=threed.name))
        grid = grid.slide(place)
        threed = threed_in(grid, position.rules)
    return grid, threed


def play(position: Position, slides: Sequence[Place], refill: ArtCard | None) -> tuple[Grid, Threed | None]:
    """The grid after a whole slide, and the Threed that it makes. Only a slide that has won goes without a refill."""
    grid, threed = slide(position, slides)
    if threed:
        if refill:
            raise IllegalError(_("The {picture} is already complete, so there is no refill.", picture=threed.name))
        return grid, threed
    if refill is None:
        raise IllegalError(_("The hole must be refilled, with the pile's top or a card you have won."))
    if refill not in position.refills:
        if refill == position.taken:
            raise IllegalError(_("The {card} cannot be the refill: it was won in this trick.", card=refill.label))
        raise IllegalError(
            _("The {card} cannot be the refill: it is neither the pile's top nor your own.", card=refill.label)
        )
    grid = grid.put(slides[-1] if slides else position.hole, refill)
    return grid, threed_in(grid, position.rules)
