"""A plan laid out to be drawn: where each card is at each step, and an arrow for each slide."""

from dataclasses import dataclass
from typing import Final

from threesomes.rules.threed.adviser import Plan
from threesomes.rules.threed.art import ArtCard, Place
from threesomes.rules.threed.slides import Position

_CELL: Final = 100  # the side of a place in the arrows' SVG
_ARROW_GAP: Final = 36  # between arrows that cross the same edge
_DIRECTIONS: Final = {(0, 1): ("right", 0), (1, 0): ("down", 90), (0, -1): ("left", 180), (-1, 0): ("up", 270)}


@dataclass(frozen=True, slots=True)
class Arrow:
    card: ArtCard
    direction: str
    degrees: int
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Walk:
    plan: Plan
    paths: dict[ArtCard, list[Place]]  # each card's place before each slide, and after the last
    arrows: list[Arrow]
    last_hole: Place
    source: str  # where the refill comes from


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
        arrows.append(Arrow(card, *_DIRECTIONS[hole.row - mover.row, hole.column - mover.column], x, y))
        grids.append(grids[-1].slide(mover))
    paths = {card: [at for grid in grids if (at := grid.place_of(card))] for card in position.grid.cards if card}
    return Walk(plan, paths, arrows, holes[-1], source_of(position, plan.refill))


def source_of(position: Position, refill: ArtCard | None) -> str:
    if refill == position.pile_top:
        return "the pile"
    return "your partner's cards" if refill in (position.partner or ()) else "your won cards"
