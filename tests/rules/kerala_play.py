"""Random house rules and hands of Kerala 9's, for the test that plays every game."""

from threesomes.rules.cards import JOKER, PACK
from threesomes.rules.parsing import codes


def random_options(rng, players):
    return {"preset": rng.choice(["kerala", "yaniv"]), "tie_fails": rng.random() < 0.8, "packs": rng.choice([1, 2])}


def random_entry(rng, game):
    pack = [*PACK, *[JOKER] * game.options["jokers"]] * game.position.options["packs"]
    rng.shuffle(pack)
    names = [game.names[player] for player in game.rules.still_in(game.position)]
    hands = {name: rng.randint(1, 30) for name in names}
    for name in names[:10]:
        if rng.random() < 0.3:
            hands[name] = codes(pack.pop() for _ in range(rng.randint(1, 5)))
    caller = rng.choice(names)
    return {"caller": caller, "hands": hands | ({caller: rng.randint(1, 9)} if rng.random() < 0.8 else {})}
