"""A plan laid out to be drawn: where each card is at each step, and an arrow for each slide."""

from dataclasses import dataclass
from typing import Final

from threesomes.rules.messages import _
from threesomes.rules.threed.adviser import Plan
from threesomes.rules.threed.art import ArtCard, Place
from threesomes.rules.threed.slides import Position

_CELL: Final = 100  # the side of a place in the arrows' SVG
_ARROW_GAP: Final = 36  # between arrows that cross the same edge
_DEGREES: Final = {(0, 1): 0, (1, 0): 90, (0, -1): 180, (-1, 0): 270}


@dataclass(frozen=True, slots=True)
class Arrow:
    card: ArtCard
    degrees: int
    x: int
    y: int

    @property
    def words(self) -> str:
        card = self.card.name
        return {
            0: _("Slide the {card} right", card=card),
            90: _("Slide the {card} down", card=card),
            180: _("Slide the {card} left", card=card),
            270: _("Slide the {card} up", card=card),
        }[self.degrees]


@dataclass(frozen=True, slots=True)
class Walk:
    plan: Plan
    paths: dict[ArtCard, list[Place]]  # each card's place before each slide, and after the last
    arrows: list[Arrow]
    last_hole: Place
    refill: str  # which card fills the hole, and where it comes from


def walk(position: Position, plan: Plan) -> Walk:
    holes = [position.hole, *plan.slides]
    edges = [{hole, mover} for hole, mover in zip(holes, plan.slides, strict=False)]
    grids, arrows = [position.grid], []
    for number, (hole, mover) in enumerate(zip(holes, plan.slides, strict=False)):
        card, edge = grids[-1][mover], edges[number]
        assert card is not None
        aside = _ARROW_GAP * (2 * edges[:number].count(edge) - edges.count(edge) + 1) // 2
        x = _CELL * (hole.column + mover.column + 1) // 2 + aside * (hole.column == mover.column)
        y = _CELL * (hole.row + mover.row + 1) // 2 + aside * (hole.row == mover.row)
        arrows.append(Arrow(card, _DEGREES[hole.row - mover.row, hole.column - mover.column], x, y))
        grids.append(grids[-1].slide(mover))
    paths = {card: [at for grid in grids if (at := grid.place_of(card))] for card in position.grid.cards if card}
    return Walk(plan, paths, arrows, holes[-1], _refill(position, plan.refill) if plan.refill else "")


def _refill(position: Position, card: ArtCard) -> str:
    if card == position.pile_top:
        return _("Refill with the {card} from the pile.", card=card.name)
    if card in (position.partner or ()):
        return _("Refill with your partner’s {card}.", card=card.name)
    return _("Refill with the {card} that you won.", card=card.name)
