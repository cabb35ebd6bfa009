"""Random positions, and the plainest search there is. It works on codes and shares nothing with the adviser."""

from threesomes.rules.threed.art import ART_CARDS, Grid, collected
from threesomes.rules.threed.slides import Position, SlideRules

CODES = [picture + panel for picture in "ABCDEFGHI" for panel in "123"]
ACROSS = [(start, start + 1, start + 2) for start in range(16) if start % 4 < 2]
DOWN = [(start, start + 4, start + 8) for start in range(8)]
NEXT_TO = [[b for b in range(16) if abs(a // 4 - b // 4) + abs(a % 4 - b % 4) == 1] for a in range(16)]


def random_position(rng, *, moves=None, table=None):
    """A legal position that is not yet won, with any house rules and any share of the pile used up."""
    while True:
        cards = rng.sample(ART_CARDS, len(ART_CARDS))
        hole = rng.randrange(16)
        grid, taken = Grid((*cards[:hole], None, *cards[hole + 1 : 16])), cards[hole]
        hands = [[] for _ in range(rng.choice((3, 4)))]
        won = rng.choice((0, 2, 4, 6, 8, 10, 11, 11))
        for card in cards[16 : 16 + won]:
            rng.choice(hands[rng.random() < 0.1 :]).append(card)
        own, first, second, *partner = map(tuple, hands)
        rules = SlideRules(
            **({"moves": table} if table else {}),
            columns=rng.random() < 0.3,
            refill_taken=rng.random() < 0.3,
            pooled=bool(partner) and rng.random() < 0.3,
        )
        sides = [first + second, own + partner[0]] if rules.pooled else hands
        if not grid.put(grid.hole, taken).threed(columns=rules.columns) and not any(map(collected, sides)):
            top = cards[-1] if won < 11 else None
            limit = rng.randint(0, 6) if moves is None else moves
            return Position(grid, limit, top, taken, own, (first, second), partner[0] if partner else None, rules)


def codes(cards):
    return [card and str(card) for card in cards]


def shows_threed(cells, columns):
    for a, b, c in ACROSS + DOWN if columns else ACROSS:
        first = cells[a]
        if first and first[1] == "1" and cells[b] == first[0] + "2" and cells[c] == first[0] + "3":
            return True
    return False


def refills(top, held, taken, rules):
    cards = [top, *held] if top else list(held)
    return [*cards, taken] if rules.refill_taken or not cards else cards


def shortest_win(cells, moves, top, held, taken, rules):
    """The fewest slides that win, or None, by trying every slide with every refill."""
    if all(taken[0] + panel in [*held, taken] for panel in "123"):
        return 0
    layer, seen = [tuple(cells)], {tuple(cells)}
    for length in range(moves + 1):
        following = []
        for grid in layer:
            hole = grid.index(None)
            for refill in [None, *refills(top, held, taken, rules)]:
                if shows_threed((*grid[:hole], refill, *grid[hole + 1 :]), rules.columns):
                    return length
            for mover in NEXT_TO[hole]:
                after = list(grid)
                after[hole], after[mover] = grid[mover], None
                if tuple(after) not in seen:
                    seen.add(tuple(after))
                    following.append(tuple(after))
        layer = following
    return None


def own_cards(position):
    return codes(position.own) + (codes(position.partner or ()) if position.rules.pooled else [])


def shortest_win_in(position):
    top = position.pile_top and str(position.pile_top)
    cells = codes(position.grid.cards)
    return shortest_win(cells, position.moves, top, own_cards(position), str(position.taken), position.rules)


def replay(position, plan):
    """The cells after a plan, and whether it has won; every step is checked on the way."""
    cells, rules, taken = codes(position.grid.cards), position.rules, str(position.taken)
    won = all(taken[0] + panel in [*own_cards(position), taken] for panel in "123")
    assert len(plan.slides) <= position.moves
    for row, column in plan.slides:
        hole, mover = cells.index(None), row * 4 + column
        assert not won
        assert mover in NEXT_TO[hole]
        cells[hole], cells[mover] = cells[mover], None
        won = shows_threed(cells, rules.columns)
    assert (plan.refill is None) == won
    if not won:
        top = position.pile_top and str(position.pile_top)
        assert str(plan.refill) in refills(top, own_cards(position), taken, rules)
        cells[cells.index(None)] = str(plan.refill)
    return cells, won or shows_threed(cells, rules.columns)


def danger(position, plan):
    cells, _ = replay(position, plan)
    opponents = [codes(cards) for cards in position.opponents]
    seen = {*cells, *codes((position.taken, *position.own, *(position.partner or ())))}.union(*opponents)
    if position.rules.pooled:
        opponents = [[card for cards in opponents for card in cards]] * len(opponents)
    tops = codes([position.pile_top])
    if plan.refill == position.pile_top:
        tops = [code for code in CODES if code not in seen] or [None]
    outcomes = []
    for held in opponents:
        for top in tops:
            for place, taken in enumerate(cells):
                holed = [*cells[:place], None, *cells[place + 1 :]]
                needed = shortest_win(holed, max(position.rules.moves), top, held, taken, position.rules)
                outcomes += [needed is not None and needed <= moves for moves in position.rules.moves]
    return sum(outcomes) / len(outcomes)
