"""Random house rules and hands of President, for the test that plays every game."""

from tests.rules.threesies_play import random_entry

__all__ = ["random_entry", "random_options"]


def random_options(rng, players):
    return {"scoring": rng.choice(["titles", "beaten"]), **rng.choice([{}, {"target": 20}, {"hands": 8}])}
