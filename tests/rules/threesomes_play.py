"""Random house rules and turns of Threesomes, for the test that plays every game."""

from threesomes.rules.cards import PACK
from threesomes.rules.parsing import codes
from threesomes.rules.threesomes.scoring import find_threesomes


def random_options(rng, players):
    return {
        "target": rng.choice([10, 25, 60]),
        "way": rng.choice(["count", "spot", "mixed"]),
        "spotters": [rng.randint(1, len(players))],
        "suited_run_points": rng.choice([1, 2]),
        "empty_pack": rng.choice(["reshuffle", "end"]),
        "finish_round": rng.random() < 0.5,
    }


def random_entry(rng, game):
    """A turn of any sort, whose cards usually follow from the last."""
    if rng.random() < 0.2:
        return {"points": rng.randint(0, 6), "reshuffled": rng.random() < 0.1}
    pack = game.state.pack
    kept = list(pack.kept) or rng.sample(pack.table, 4 if pack.table else 0)
    drawable = [card for card in PACK if card in pack.possible and card not in pack.table]
    if len(drawable) < 7 - len(kept) or rng.random() < 0.1:
        kept, drawable = [], PACK
    cards = kept + rng.sample(drawable, 7 - len(kept))
    found = find_threesomes(cards, game.options["suited_run_points"])
    claims = [codes(one.cards) for one in found if rng.random() < 0.7] + [codes(rng.sample(cards, 3))]
    spotted = rng.choice([{}, {"claims": claims}, {"points": rng.randint(0, len(found))}])
    return {"cards": codes(cards), **spotted, **rng.choice([{}, {"scrap": codes(rng.sample(cards, 3))}])}
