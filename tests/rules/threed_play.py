"""Random legal steps of Threed, for the random-play test."""

from threesomes.rules.threed.adviser import advise
from threesomes.rules.threed.art import ART_CARDS, PLACES, Grid
from threesomes.rules.threed.slides import play
from threesomes.rules.threed.tricks import RANKS, SIDES, TrickCard, free_lanes


def random_options(rng, players):
    return {
        "way": rng.choice(["light", "refereed"]),
        "columns": rng.random() < 0.3,
        "refill_taken": rng.random() < 0.3,
        "partner": rng.choice(["opposite", "left", "right"]),
        "pooled": rng.random() < 0.3,
        "stalemate": rng.choice(["redeal", "draw"]),
    } | ({"moves": [rng.randint(0, 5) for _ in RANKS]} if rng.random() < 0.3 else {})


def random_entry(rng, game):
    state = game.state
    match state.step:
        case "grid":
            while (grid := Grid(tuple(rng.sample(ART_CARDS, len(PLACES))))).threed(columns=True):
                pass
            first_side, empty_side = rng.sample(SIDES, 2)
            return {"grid": grid.to_rows(), "first_side": first_side, "empty_side": empty_side}
        case "pile_top":
            return {"pile_top": str(rng.choice(state.unseen))}
        case "card":
            cards = [TrickCard(suit, rank) for suit in state.suits for rank in RANKS]
            card = rng.choice([card for card in cards if card not in state.played])
            lane = rng.choice(free_lanes(state.table, state.sides[state.to_play]))
            return {"card": {"suit": card.suit, "rank": card.rank}, "lane": lane}
        case "crossing":
            return {"crossing": list(rng.choice(state.crossings))}
        case "trick" if not state.redeals and rng.random() < 0.03:
            return {"draw": True}
        case "trick":
            winner = game.names[rng.randrange(state.players)]
            return {"take": list(rng.choice(PLACES)), "winner": winner, "rank": rng.choice(RANKS)}
    plan = rng.choice(advise(state.position(), limit=200))
    if rng.random() < 0.2:
        return {"grid": play(state.position(), plan.slides, plan.refill)[0].to_rows()}
    return {"slides": [list(place) for place in plan.slides], "refill": plan.refill and str(plan.refill)}
