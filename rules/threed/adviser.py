"""The slide adviser: the shortest win if there is one, and otherwise the plans that give least away."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from threesomes.rules.threed._tables import FAR, OFF, Reach, distances, reach
from threesomes.rules.threed.art import ART_CARDS, PANELS, PICTURES, PLACES, ArtCard, Grid, Place
from threesomes.rules.threed.slides import Position, SlideRules, Threed, play
from threesomes.rules.threed.tricks import RANKS
from threesomes.rules.words import listed, percent, plural

LEAST_CHANCE_SAID: Final = 0.01

_PAIRS: Final = len(PLACES) * len(RANKS)  # of art card taken and winning rank
_INDEX: Final = {card: index for index, card in enumerate(ART_CARDS)}
_PANELS_OF: Final = {picture: tuple(ArtCard(picture, panel) for panel in PANELS) for picture in PICTURES}


@dataclass(frozen=True, slots=True)
class Plan:
    """The places of the cards to slide, in order, and then the refill, which is None if the game is won before it."""

    slides: tuple[Place, ...]
    refill: ArtCard | None
    threed: Threed | None = None
    danger: float = 0.0  # that an opponent who wins the next trick wins the game with it
    chance: float = 0.0  # the same for us, averaged with our partner's

    @property
    def wins(self) -> bool:
        return self.threed is not None

    @property
    def reason(self) -> str:
        """One line for the player."""
        if self.threed and self.threed.where == "collection":
            return f"Your won cards make the whole {self.threed.name}: no slide is needed."
        if self.threed:
            means = [plural(len(self.slides), "slide")] if self.slides else []
            if self.refill:
                means.append("the refill")
            if not means:
                return f"The {self.threed.name} already lies complete in the grid."
            return f"Wins: finishes the {self.threed.name} with {listed(means)}."
        chance = percent(self.chance)
        ours = f" If your side takes it, you win {chance} of the time." if self.chance >= LEAST_CHANCE_SAID else ""
        if not self.danger:
            return f"Safe: no opponent can win with the next trick.{ours}"
        if self.danger < LEAST_CHANCE_SAID:
            return f"Almost safe: an opponent can hardly win with the next trick.{ours}"
        return f"An opponent who takes the next trick wins {percent(self.danger)} of the time.{ours}"


def advise(position: Position, limit: int | None = 5) -> list[Plan]:
    """The best plans, best first: the shortest wins if there are any, and otherwise the least dangerous.

    Ties in danger go to the better chance for our own side, then to the pile's top, then to fewer slides.
    """
    return shortest_wins(position)[:limit] or _safest(position, limit)


def within_reach(position: Position, grid: Grid) -> bool:
    """Whether the moves allowed can bring the position's 15 cards to where they lie in this grid."""
    _, places = _arrangements(position)
    cards = [card for card in position.grid.cards if card]
    wanted = [place.number if (place := grid.place_of(card)) else OFF for card in cards]
    return bool((places[:, [_INDEX[card] for card in cards]] == wanted).all(axis=1).any())


def _arrangements(position: Position) -> tuple[Reach, NDArray[np.intp]]:
    """Everything in reach, and [arrangement, card]: the place of each card in each."""
    ways = reach(position.hole.number, position.moves)
    before = {card: number for number, card in enumerate(position.grid.cards)}
    return ways, ways.moved[:, [before.get(card, OFF) for card in ART_CARDS]]


def shortest_wins(position: Position) -> list[Plan]:
    """The wins that take fewest slides, those that need no refill first."""
    if threed := position.threed:
        return [Plan((), None, threed)]
    ways, places = _arrangements(position)
    table = distances(columns=position.rules.columns, refill_taken=False)
    finished = table[places[:, 0::3], places[:, 1::3], places[:, 2::3], ways.holes[:, None]] == 0
    found: list[tuple[tuple[Place, ...], ArtCard | None]] = []
    for number in np.flatnonzero(finished.any(axis=0)):
        refill = next((card for card in _PANELS_OF[PICTURES[number]] if card not in position.grid.cards), None)
        if refill is None or refill in position.refills:
            found += [(ways.slides[way], refill) for way in np.flatnonzero(finished[:, number])]
    shortest = min((len(slides) for slides, _ in found), default=0)
    best: dict[tuple[Place, ...], ArtCard | None] = {}
    for slides, refill in sorted(found, key=lambda win: win[1] is not None):
        if len(slides) == shortest:
            best.setdefault(slides, refill)  # slides that win alone take no refill
    return [Plan(slides, refill, play(position, slides, refill)[1]) for slides, refill in best.items()]


def _safest(position: Position, limit: int | None) -> list[Plan]:
    ways, places = _arrangements(position)
    refills, count = position.refills, len(ways.slides)
    danger, chance = np.empty((2, len(refills), count))
    for number, refill in enumerate(refills):
        filled = places.copy()
        filled[:, _INDEX[refill]] = ways.holes
        tops = (position.unseen or (None,)) if refill == position.pile_top else (position.pile_top,)
        next_trick = _NextTrick(filled, tops, position.rules)
        kept = tuple(card for card in position.collection if card != refill)
        ours = [kept] if position.partner is None or position.rules.pooled else [kept, position.partner]
        danger[number], chance[number] = next_trick.share(position.rivals), next_trick.share(ours)
    # One value for each plan: every arrangement with the first refill, then every one with the second, and so on.
    spends_a_won_card = np.repeat([refill != position.pile_top for refill in refills], count)
    slides = np.tile(ways.lengths, len(refills))
    weightiest_first = (danger.ravel(), -chance.ravel(), spends_a_won_card, slides)
    order = np.lexsort(weightiest_first[::-1])
    return [
        Plan(ways.slides[way], refills[number], None, float(danger[number, way]), float(chance[number, way]))
        for number, way in (divmod(int(index), count) for index in order[:limit])
    ]


class _NextTrick:
    """What the next trick is worth to whoever wins it, in each of many arrangements of the same 16 cards."""

    def __init__(self, places: NDArray[np.intp], tops: Sequence[ArtCard | None], rules: SlideRules) -> None:
        self._places = places  # [arrangement, card]
        self._tops = tops  # the cards that the pile may show, all as likely
        self._rules = rules
        self._lacking: dict[str, list[ArtCard]] = {picture: [] for picture in PICTURES}  # panels not in the grid
        for index in np.flatnonzero(places[0] == OFF):
            self._lacking[ART_CARDS[index].picture].append(ART_CARDS[index])
        # By the slides that a win needs: how many of the nine ranks give as many.
        self._ranks = np.array([sum(moves >= needed for moves in rules.moves) for needed in range(FAR + 1)], np.uint8)
        self._by_picture: dict[tuple[str, bool], NDArray[np.uint8]] = {}

    def share(self, holdings: Sequence[Sequence[ArtCard]]) -> NDArray[np.float64]:
        """For each arrangement, the share of the pairs that win at once, averaged over the holdings and the tops."""
        total = np.zeros(len(self._places), np.int64)
        for held in holdings:
            # Only a player with nothing else to refill with may use the card taken, and then there is just one top.
            refill_taken = self._rules.refill_taken or not (held or any(self._tops))
            ranks = self._winning_ranks(held, refill_taken)
            without_top = ranks.sum(axis=1, dtype=np.int64)
            for top in self._tops:
                if top and self._lacking[top.picture] == [top]:
                    total += np.maximum(ranks, self._sliding(top.picture, refill_taken)).sum(axis=1, dtype=np.int64)
                else:
                    total += without_top
        return total / (_PAIRS * len(holdings) * len(self._tops))

    def _winning_ranks(self, held: Sequence[ArtCard], refill_taken: bool) -> NDArray[np.uint8]:
        """[arrangement, place taken]: how many ranks win at once, without help from the pile."""
        ranks = np.zeros((len(self._places), len(PLACES)), np.uint8)
        for picture, lacking in self._lacking.items():
            if not lacking or (len(lacking) == 1 and lacking[0] in held):
                np.maximum(ranks, self._sliding(picture, refill_taken), out=ranks)
            elif len(lacking) == 2 and all(card in held for card in lacking):
                (third,) = (card for card in _PANELS_OF[picture] if card not in lacking)
                ranks[np.arange(len(ranks)), self._places[:, _INDEX[third]]] = len(RANKS)
        return ranks

    def _sliding(self, picture: str, refill_taken: bool) -> NDArray[np.uint8]:
        """[arrangement, place taken]: how many ranks finish this picture, for one who has any panel it lacks."""
        if (picture, refill_taken) not in self._by_picture:
            first = _INDEX[_PANELS_OF[picture][0]]
            table = distances(columns=self._rules.columns, refill_taken=refill_taken)
            needed = table[self._places[:, first], self._places[:, first + 1], self._places[:, first + 2]]
            self._by_picture[picture, refill_taken] = self._ranks[needed]
        return self._by_picture[picture, refill_taken]
