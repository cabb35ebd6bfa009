"""Slides ranked without the trick cards: the shortest win, or else the plans that give least away."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from threesomes.rules.messages import _, joined, ngettext
from threesomes.rules.threed.art import PICTURES, PLACES, ArtCard, Grid, Place
from threesomes.rules.threed.geometry import FAR, Reach, distances, reach
from threesomes.rules.threed.next_trick import CARD_INDEX, PANELS_OF, NextTrick, places_in
from threesomes.rules.threed.slides import Position, Threed, play
from threesomes.rules.threed.tricks import RANKS
from threesomes.rules.words import percent

LEAST_CHANCE_SAID: Final = 0.01

_PAIRS: Final = len(PLACES) * len(RANKS)  # of art card taken and winning rank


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
        if self.threed:
            return self._how_it_wins(self.threed)
        if not self.danger:
            danger = _("Safe: no opponent can win with the next trick.")
        elif self.danger < LEAST_CHANCE_SAID:
            danger = _("Almost safe: an opponent can hardly win with the next trick.")
        else:
            danger = _("An opponent who takes the next trick wins {share} of the time.", share=percent(self.danger))
        if self.chance < LEAST_CHANCE_SAID:
            return danger
        return joined([danger, _("If your side takes it, you win {share} of the time.", share=percent(self.chance))])

    def _how_it_wins(self, threed: Threed) -> str:
        picture, count = threed.name, len(self.slides)
        if threed.where == "collection":
            return _("Your won cards make the whole {picture}: no slide is needed.", picture=picture)
        if not self.slides and not self.refill:
            return _("The {picture} already lies complete in the grid.", picture=picture)
        if not self.slides:
            return _("Wins: finishes the {picture} with the refill.", picture=picture)
        if self.refill:
            return ngettext(
                "Wins: finishes the {picture} with {count} slide and the refill.",
                "Wins: finishes the {picture} with {count} slides and the refill.",
                count,
                picture=picture,
            )
        return ngettext(
            "Wins: finishes the {picture} with {count} slide.",
            "Wins: finishes the {picture} with {count} slides.",
            count,
            picture=picture,
        )


def advise(position: Position, limit: int | None = 5) -> list[Plan]:
    """The best plans, best first: the shortest wins if there are any, and otherwise the least dangerous.

    Ties in danger go to the better chance for our own side, then to the pile's top, then to fewer slides.
    """
    return shortest_wins(position)[:limit] or _safest(position, limit)


def way_to(position: Position, grid: Grid) -> tuple[Place, ...] | None:
    """The fewest slides that bring the position's 15 cards to where they lie in this grid; None if out of reach."""
    ways, places = _arrangements(position)
    sliding, wanted = [CARD_INDEX[card] for card in position.grid.cards if card], np.array(places_in(grid))
    found = np.flatnonzero((places[:, sliding] == wanted[sliding]).all(axis=1))
    return ways.slides[found[0]] if len(found) else None


def _arrangements(position: Position) -> tuple[Reach, NDArray[np.intp]]:
    """Everything in reach, and [arrangement, card]: the place of each card in each."""
    ways = reach(position.hole.number, position.moves)
    return ways, ways.moved[:, places_in(position.grid)]


def shortest_wins(position: Position) -> list[Plan]:
    """The wins that take fewest slides, those that need no refill first."""
    if threed := position.threed:
        return [Plan((), None, threed)]
    ways, places = _arrangements(position)
    table = distances(columns=position.rules.columns, refill_taken=False)
    finished = table[places[:, 0::3], places[:, 1::3], places[:, 2::3], ways.holes[:, None]] == 0
    found: list[tuple[tuple[Place, ...], ArtCard | None]] = []
    for number in np.flatnonzero(finished.any(axis=0)):
        refill = next((card for card in PANELS_OF[PICTURES[number]] if card not in position.grid.cards), None)
        if refill is None or refill in position.refills:
            found += [(ways.slides[way], refill) for way in np.flatnonzero(finished[:, number])]
    shortest = min((len(slides) for slides, _refill in found), default=0)
    best: dict[tuple[Place, ...], ArtCard | None] = {}
    for slides, refill in sorted(found, key=lambda win: win[1] is not None):
        if len(slides) == shortest:
            best.setdefault(slides, refill)  # slides that win alone take no refill
    return [Plan(slides, refill, play(position, slides, refill)[1]) for slides, refill in best.items()]


@dataclass(frozen=True, slots=True)
class Prospect:
    """The table after a slide with one refill, in every arrangement that is in reach."""

    refill: ArtCard
    next_trick: NextTrick
    tops: list[list[ArtCard | None]]  # what the pile may show, all as likely, in groups that are alike


def prospects(position: Position) -> tuple[Reach, list[Prospect]]:
    """The slides in reach, and what follows them with each refill."""
    ways, places = _arrangements(position)
    found = []
    for refill in position.refills:
        filled = places.copy()
        filled[:, CARD_INDEX[refill]] = ways.holes
        next_trick = NextTrick(filled, position.rules)
        tops = (position.unseen or (None,)) if refill == position.pile_top else (position.pile_top,)
        found.append(Prospect(refill, next_trick, next_trick.alike(tops)))
    return ways, found


def _safest(position: Position, limit: int | None) -> list[Plan]:
    ways, by_refill = prospects(position)
    refills, count = position.refills, len(ways.slides)
    danger, chance = np.empty((2, len(refills), count))
    for number, prospect in enumerate(by_refill):
        kept = tuple(card for card in position.collection if card != prospect.refill)
        ours = [kept] if position.partner is None or position.rules.pooled else [kept, position.partner]
        danger[number], chance[number] = _winning_share(prospect, position.rivals), _winning_share(prospect, ours)
    # One value for each plan: every arrangement with the first refill, then every one with the second, and so on.
    spends_a_won_card = np.repeat([refill != position.pile_top for refill in refills], count)
    slides = np.tile(ways.lengths, len(refills))
    weightiest_first = (danger.ravel(), -chance.ravel(), spends_a_won_card, slides)
    order = np.lexsort(weightiest_first[::-1])
    return [
        Plan(ways.slides[way], refills[number], None, float(danger[number, way]), float(chance[number, way]))
        for number, way in (divmod(int(index), count) for index in order[:limit])
    ]


def _winning_share(prospect: Prospect, holdings: Sequence[tuple[ArtCard, ...]]) -> NDArray[np.float64]:
    """For each arrangement, the share of the pairs that win at once, averaged over the holdings and the tops."""
    next_trick = prospect.next_trick
    # By the slides that a win needs: how many of the nine ranks give as many.
    ranks = np.array([sum(moves >= needed for moves in next_trick.rules.moves) for needed in range(FAR + 1)])
    total = np.zeros(len(next_trick.places), np.int64)
    for held in holdings:
        for tops in prospect.tops:
            total += len(tops) * ranks[next_trick.slides_needed(held, tops[0])].sum(axis=1)
    return total / (_PAIRS * len(holdings) * sum(map(len, prospect.tops)))
