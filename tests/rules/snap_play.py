"""Random house rules and calls of the sixth game, for the test that plays every game."""


def random_options(rng, players):
    return {"target": rng.randint(5, 20)}


def random_entry(rng, game):
    return {"snapper": game.names[rng.choice(game.position.seated)]}
