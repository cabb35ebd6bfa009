"""Random house rules and hands of Threesies, for the test that plays every game."""


def random_options(rng, players):
    return {"target": rng.randint(2, 6), "mirror": rng.choice(["3", "8", None])}


def random_entry(rng, game):
    names = [game.names[player] for player in game.position.seated]
    return {"order": rng.sample(names, len(names))}
