"""How near the winner of the next trick would be to a Threed, in many arrangements of the grid at once."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from threesomes.rules.threed.art import ART_CARDS, PANELS, PICTURES, PLACES, ArtCard, Grid
from threesomes.rules.threed.geometry import FAR, OFF, distances
from threesomes.rules.threed.slides import SlideRules

CARD_INDEX: Final = {card: index for index, card in enumerate(ART_CARDS)}
PANELS_OF: Final = {picture: tuple(ArtCard(picture, panel) for panel in PANELS) for picture in PICTURES}


def places_in(grid: Grid) -> list[int]:
    """The number of each art card's place, in the order of ART_CARDS; OFF for a card that is not in the grid."""
    numbers = {card: number for number, card in enumerate(grid.cards)}
    return [numbers.get(card, OFF) for card in ART_CARDS]


class NextTrick:
    """Takes [arrangement, card]: the place of each art card, in arrangements of the same 16."""

    def __init__(self, places: NDArray[np.intp], rules: SlideRules) -> None:
        self.places = places
        self.rules = rules
        self._lacking: dict[str, list[ArtCard]] = {picture: [] for picture in PICTURES}  # panels not in the grid
        for index in np.flatnonzero(places[0] == OFF):
            self._lacking[ART_CARDS[index].picture].append(ART_CARDS[index])
        self._by_picture: dict[tuple[str, bool], NDArray[np.uint8]] = {}
        self._by_holding: dict[tuple[tuple[ArtCard, ...], bool], NDArray[np.uint8]] = {}

    def alike(self, tops: Sequence[ArtCard | None]) -> list[list[ArtCard | None]]:
        """These possible tops of the pile, in groups that make no difference to the next trick."""
        useful = [top for top in tops if self._completes(top)]
        useless = [top for top in tops if top not in useful]
        return [[top] for top in useful] + ([useless] if useless else [])

    def slides_needed(self, held: tuple[ArtCard, ...], top: ArtCard | None) -> NDArray[np.uint8]:
        """[arrangement, place taken]: the fewest slides that win, for one who holds these won cards; else FAR."""
        refill_taken = self.rules.refill_taken or not (held or top)
        if (held, refill_taken) not in self._by_holding:
            self._by_holding[held, refill_taken] = self._without_top(held, refill_taken)
        needed = self._by_holding[held, refill_taken]
        return np.minimum(needed, self._sliding(top.picture, refill_taken)) if top and self._completes(top) else needed

    def _completes(self, top: ArtCard | None) -> bool:
        return top is not None and self._lacking[top.picture] == [top]

    def _without_top(self, held: tuple[ArtCard, ...], refill_taken: bool) -> NDArray[np.uint8]:
        needed = np.full((len(self.places), len(PLACES)), FAR, np.uint8)
        for picture, lacking in self._lacking.items():
            if not lacking or (len(lacking) == 1 and lacking[0] in held):
                np.minimum(needed, self._sliding(picture, refill_taken), out=needed)
            elif len(lacking) == 2 and all(card in held for card in lacking):
                (third,) = (card for card in PANELS_OF[picture] if card not in lacking)
                needed[np.arange(len(needed)), self.places[:, CARD_INDEX[third]]] = 0
        return needed

    def _sliding(self, picture: str, refill_taken: bool) -> NDArray[np.uint8]:
        """[arrangement, place taken]: the fewest slides that finish this picture, given any panel that it lacks."""
        if (picture, refill_taken) not in self._by_picture:
            first = CARD_INDEX[PANELS_OF[picture][0]]
            table = distances(columns=self.rules.columns, refill_taken=refill_taken)
            panels = self.places[:, first], self.places[:, first + 1], self.places[:, first + 2]
            self._by_picture[picture, refill_taken] = table[panels]
        return self._by_picture[picture, refill_taken]
