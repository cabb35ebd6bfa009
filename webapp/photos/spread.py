"""A spread: some cards from a photo or by hand, which a player can correct before they count."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from threesomes.rules.cards import Card
from threesomes.rules.errors import IllegalError
from threesomes.rules.game import StoredCard
from threesomes.rules.parsing import named
from threesomes.rules.words import plural
from threesomes.vision.reading import ADVICE, Point, Reading, SeenCard

_CARDS_A_PACK = 54


@dataclass(frozen=True)
class Spot:
    """One card of a spread. Its `number` stays the same when others come and go."""

    number: int
    card: StoredCard
    sure: bool = True
    alternatives: tuple[StoredCard, ...] = ()
    at: tuple[Point, ...] = ()
    """Its corners in the photo, the clearest first. `size` and `angle` are that one's, as in `SeenCard`."""
    size: float = 0
    angle: float = 0
    group: int = 0
    """The same for cards that lie together as one hand."""
    printed: str = ""
    """The letter or number in its corner, which may be in another language."""
    legible: bool = False
    """That print is itself sure, so only its language can be in doubt."""
    twice: bool = False
    """It lies there once more than the packs allow."""

    @classmethod
    def of_seen(cls, number: int, seen: SeenCard) -> Self:
        where = (seen.at, seen.size, seen.angle, seen.group)
        return cls(number, seen.card, seen.sure, seen.alternatives, *where, seen.printed, seen.legible, seen.twice)

    @property
    def likely(self) -> tuple[Card, ...]:
        return (self.card, *self.alternatives[:3])


@dataclass(frozen=True, kw_only=True)
class Spread:
    id: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    spots: tuple[Spot, ...]
    count: int | None
    """How many cards there should be."""
    jokers: int = 0
    """How many jokers the game has."""
    out: tuple[StoredCard, ...] = ()
    """Cards that the game's record rules out."""
    advice: tuple[str, ...] = ()
    """Sentences about the photo."""
    photo_size: tuple[int, int] | None = None
    poor_photo: bool = False
    """Another photo would be read better."""
    mirrored: bool = False
    packs: int = 1
    game_id: str = ""
    """The game that learns its pack's letters from these cards."""
    owners: tuple[str | None, ...] = ()
    """In a photo of several hands, the name of each group's player, once that is known."""

    @classmethod
    def of_cards(cls, cards: Iterable[Card], count: int | None, jokers: int) -> Self:
        return cls(spots=tuple(Spot(number, card) for number, card in enumerate(cards)), count=count, jokers=jokers)

    @classmethod
    def of_reading(
        cls, reading: Reading, count: int | None, jokers: int, out: tuple[Card, ...], packs: int = 1
    ) -> Self:
        """Spots are numbered as the reading's cards are. A plain joker has no place in a game without them."""
        spots = tuple(
            Spot.of_seen(number, seen)
            for number, seen in enumerate(reading.cards)
            if jokers or not (seen.card.is_joker and seen.sure)
        )
        advice = [ADVICE[problem] for problem in reading.problems]
        if len(spots) < len(reading.cards):
            advice.append("There is a joker on the table, which is not counted. Take it out of the pack.")
        return cls(
            spots=spots,
            count=count,
            jokers=jokers,
            out=out,
            advice=tuple(advice),
            photo_size=(reading.width, reading.height),
            poor_photo=bool(reading.problems),
            mirrored=reading.mirrored,
            packs=packs,
        )

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(spot.card for spot in self.spots)

    @property
    def doubts(self) -> tuple[Spot, ...]:
        return tuple(spot for spot in self.spots if not spot.sure)

    @property
    def has_photo(self) -> bool:
        return self.photo_size is not None

    @property
    def missing(self) -> int:
        """How many cards are still to add; below zero when there are too many."""
        return 0 if self.count is None else self.count - len(self.spots)

    @property
    def fault(self) -> str | None:
        """Why these cards cannot count yet, and what to do."""
        if not self.spots:
            return "No cards were found. Take the photo again with their corners in view, or add them by hand."
        have = f"{plural(len(self.spots), 'card')} found, and there should be {self.count}."
        if self.missing > 0:
            return f"Only {have} Tap + to add {'the missing one' if self.missing == 1 else 'the others'}."
        if self.missing < 0:
            return f"{have} Tap {'the one that does' if self.missing == -1 else 'those that do'} not belong."
        if sum(card.is_joker for card in self.cards) > self.jokers:
            held = f"only {plural(self.jokers, 'joker')}" if self.jokers else "no jokers"
            return f"This game has {held}. Tap the joker to change it."
        return None

    @property
    def doubled(self) -> str | None:
        """A warning, if a card lies there more often than the packs hold it."""
        cards = [spot.card for spot in self.spots if spot.twice]
        if not cards:
            return None
        lie, are = ("lies", "is") if len(cards) == 1 else ("lie", "are")
        seen, counted = ("twice", "once") if self.packs == 1 else ("three times", "twice")
        return f"{named(cards).capitalize()} {lie} there {seen}, and {are} counted {counted}."

    @property
    def used_up(self) -> tuple[Card, ...]:
        """The cards of which the packs have no other."""
        return tuple(card for card in self.cards if not card.is_joker and self.cards.count(card) >= self.packs)

    def group(self, number: int) -> tuple[Spot, ...]:
        return tuple(spot for spot in self.spots if spot.group == number)

    def spot(self, number: int) -> Spot | None:
        return next((spot for spot in self.spots if spot.number == number), None)

    def with_card(self, number: int, card: Card, group: int = 0) -> Self:
        """Name the card at a spot, which may be a new one in that `group`.

        If the photo shows that card elsewhere, the two were mixed up: they change places, and the other is asked about.
        """
        old = self.spot(number)
        others = [spot for spot in self.spots if spot.card == card and spot != old and not card.is_joker]
        twin = min(others, key=lambda spot: spot.sure) if len(others) >= self.packs else None
        if twin and not (old and twin.at):
            raise IllegalError(f"The {card.name} is there already. Choose another card.")
        if old is None:
            if len(self.spots) >= _CARDS_A_PACK * self.packs:
                raise IllegalError("That is the whole pack. Take a card away first.")
            return replace(self, spots=(*self.spots, Spot(number, card, group=group)))
        changed = {number: _renamed(old, card, sure=True)}
        if twin:
            changed[twin.number] = _renamed(twin, old.card, sure=False)
        return replace(self, spots=tuple(changed.get(spot.number, spot) for spot in self.spots))

    def with_letter(self, printed: str, rank: str) -> Self:
        """Once a letter is known to mean a rank, the other cards that print it have that rank too."""

        def translated(spot: Spot) -> Spot:
            if spot.sure or spot.printed != printed or spot.card.is_joker:
                return spot
            card = Card(rank, spot.card.suit)
            taken = card != spot.card and card in self.used_up
            return spot if taken else _renamed(spot, card, sure=spot.legible)

        return replace(self, spots=tuple(map(translated, self.spots)))

    def moved(self, number: int, group: int) -> Self:
        spots = (replace(spot, group=group) if spot.number == number else spot for spot in self.spots)
        return replace(self, spots=tuple(spots))

    def without(self, number: int) -> Self:
        return replace(self, spots=tuple(spot for spot in self.spots if spot.number != number))

    @property
    def free_number(self) -> int:
        return max((spot.number for spot in self.spots), default=-1) + 1


def _renamed(spot: Spot, card: Card, *, sure: bool) -> Spot:
    others = tuple(other for other in (spot.card, *spot.alternatives) if other != card)
    return replace(spot, card=card, sure=sure, alternatives=others, twice=spot.twice and card == spot.card)
