"""A spread: some cards from a photo or by hand, which a player can correct before they count."""

import math
import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Self

from threesomes.rules.cards import JOKER, Card
from threesomes.rules.errors import IllegalError
from threesomes.rules.game import StoredCard
from threesomes.rules.messages import _, joined, ngettext
from threesomes.rules.parsing import named
from threesomes.vision.reading import ADVICE, Point, Problem, Reading, SeenCard, UnreadCard

_CARDS_A_PACK = 54
_INDICES_A_DIAGONAL = 12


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


@dataclass(frozen=True)
class UnreadSpot:
    """A card in the photo that could not be read, shown as "?" until a player names it or dismisses it."""

    number: int
    at: tuple[Point, ...]
    """Two opposite corners, or else its middle. `size` is what its index's would be."""
    size: float
    likely: tuple[StoredCard, ...] = ()
    angle: float = 0

    @classmethod
    def of_unread(cls, number: int, unread: UnreadCard, taken: Collection[Card]) -> Self:
        at = unread.corners[::2] or (unread.at,)
        likely = tuple(card for card in unread.likely if card not in taken)
        return cls(number, at, math.dist(at[0], at[-1]) / _INDICES_A_DIAGONAL, likely)


@dataclass(frozen=True, kw_only=True)
class Spread:
    id: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    spots: tuple[Spot, ...]
    unread: tuple[UnreadSpot, ...] = ()
    count: int | None
    """How many cards there should be."""
    jokers: int = 0
    """How many jokers the game has."""
    out: tuple[StoredCard, ...] = ()
    """Cards that the game's record rules out."""
    problems: tuple[Problem, ...] = ()
    stray_joker: bool = False
    """The photo shows a joker, and the game has none."""
    photo_size: tuple[int, int] | None = None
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
        """Spots are numbered as the reading's cards are, then its unread ones.

        A plain joker has no place in a game without them.
        """
        spots = tuple(
            Spot.of_seen(number, seen)
            for number, seen in enumerate(reading.cards)
            if jokers or not (seen.card.is_joker and seen.sure)
        )
        taken = {spot.card for spot in spots if spot.sure and packs == 1} | (set() if jokers else {JOKER})
        unread = tuple(
            UnreadSpot.of_unread(number, card, taken) for number, card in enumerate(reading.unread, len(reading.cards))
        )
        return cls(
            spots=spots,
            unread=unread,
            count=count,
            jokers=jokers,
            out=out,
            problems=reading.problems,
            stray_joker=len(spots) < len(reading.cards),
            photo_size=(reading.width, reading.height),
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
    def poor_photo(self) -> bool:
        """Another photo would be read better."""
        return bool(self.problems)

    @property
    def advice(self) -> tuple[str, ...]:
        """Sentences about the photo."""
        joker = _("There is a joker on the table, which is not counted. Take it out of the pack.")
        return (*(ADVICE[problem] for problem in self.problems), *([joker] if self.stray_joker else []))

    @property
    def missing(self) -> int:
        """How many cards are still to add; below zero when there are too many."""
        return 0 if self.count is None else self.count - len(self.spots)

    @property
    def fault(self) -> str | None:
        """Why these cards cannot count yet, and what to do."""
        if self.unread and (self.count is None or self.missing > 0):
            return ngettext(
                "{count} card could not be read. Say which it is.",
                "{count} cards could not be read. Say which they are.",
                len(self.unread),
            )
        if not self.spots:
            return _("No cards were found. Take the photo again with their corners in view, or add them by hand.")
        if self.missing:
            return _wrong_count(len(self.spots), self.missing)
        if sum(card.is_joker for card in self.cards) <= self.jokers:
            return None
        if not self.jokers:
            return _("This game has no jokers. Tap the joker to change it.")
        return ngettext(
            "This game has only {count} joker. Tap the joker to change it.",
            "This game has only {count} jokers. Tap the joker to change it.",
            self.jokers,
        )

    @property
    def doubled(self) -> str | None:
        """A warning, if a card lies there more often than the packs hold it."""
        cards = [spot.card for spot in self.spots if spot.twice]
        if not cards:
            return None
        if self.packs == 1:
            return ngettext(
                "{cards!c} lies there twice, and is counted once.",
                "{cards!c} lie there twice, and are counted once.",
                len(cards),
                cards=named(cards),
            )
        return ngettext(
            "{cards!c} lies there three times, and is counted twice.",
            "{cards!c} lie there three times, and are counted twice.",
            len(cards),
            cards=named(cards),
        )

    @property
    def used_up(self) -> tuple[Card, ...]:
        """The cards of which the packs have no other."""
        return tuple(card for card in self.cards if not card.is_joker and self.cards.count(card) >= self.packs)

    def group(self, number: int) -> tuple[Spot, ...]:
        return tuple(spot for spot in self.spots if spot.group == number)

    def spot(self, number: int) -> Spot | None:
        return next((spot for spot in self.spots if spot.number == number), None)

    def unread_spot(self, number: int) -> UnreadSpot | None:
        return next((spot for spot in self.unread if spot.number == number), None)

    def group_near(self, unread: UnreadSpot) -> int:
        """The group of the nearest card, which an unread one joins when it is named."""
        gaps = {math.dist(_middle(spot.at), _middle(unread.at)): spot.group for spot in self.spots if spot.at}
        return gaps[min(gaps)] if gaps else 0

    def with_card(self, number: int, card: Card, group: int = 0) -> Self:
        """Name the card at a spot, which may be an unread one, or a new one in that `group`.

        If the photo shows that card elsewhere, the two were mixed up: they change places, and the other is asked about.
        """
        old = self.spot(number)
        others = [spot for spot in self.spots if spot.card == card and spot != old and not card.is_joker]
        twin = min(others, key=lambda spot: spot.sure) if len(others) >= self.packs else None
        if twin and not (old and twin.at):
            raise IllegalError(_("{card!c} is there already. Choose another card.", card=named([card])))
        if old is None:
            if len(self.spots) >= _CARDS_A_PACK * self.packs:
                raise IllegalError(_("That is the whole pack. Take a card away first."))
            new = Spot(number, card, group=group)
            if unread := self.unread_spot(number):
                new = replace(new, at=unread.at, size=unread.size, group=self.group_near(unread))
            return replace(self.without(number), spots=(*self.spots, new))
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
        spots = tuple(spot for spot in self.spots if spot.number != number)
        return replace(self, spots=spots, unread=tuple(spot for spot in self.unread if spot.number != number))

    @property
    def free_number(self) -> int:
        return max([-1, *(spot.number for spot in self.spots), *(spot.number for spot in self.unread)]) + 1


def _wrong_count(found: int, missing: int) -> str:
    wanted = found + missing
    if missing > 0:
        count = ngettext(
            "Only {count} card found, and there should be {wanted}.",
            "Only {count} cards found, and there should be {wanted}.",
            found,
            wanted=wanted,
        )
        return joined([count, ngettext("Tap + to add the missing one.", "Tap + to add the others.", missing)])
    count = _("{found} cards found, and there should be {wanted}.", found=found, wanted=wanted)
    return joined([count, ngettext("Tap the one that does not belong.", "Tap those that do not belong.", -missing)])


def _middle(points: tuple[Point, ...]) -> list[float]:
    return [fmean(axis) for axis in zip(*points, strict=True)]


def _renamed(spot: Spot, card: Card, *, sure: bool) -> Spot:
    others = tuple(other for other in (spot.card, *spot.alternatives) if other != card)
    return replace(spot, card=card, sure=sure, alternatives=others, twice=spot.twice and card == spot.card)
