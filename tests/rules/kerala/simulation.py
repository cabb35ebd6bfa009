"""Hands of Kerala 9's played out with a real pack, to check the advice on calling against."""

from dataclasses import dataclass

from threesomes.rules.cards import JOKER, PACK
from threesomes.rules.kerala.scoring import settle, value_of


@dataclass
class Call:
    """What the caller could see, and how it turned out."""

    cards: tuple
    value: int
    opponents: list
    failed: bool


def play_hand(rng, players, options, picks_up=0):
    """Everybody throws the rank worth most, takes the last discard if it is `picks_up` or less, and calls at once."""
    pack, discards = [*PACK, *[JOKER] * options["jokers"]] * options["packs"], []
    rng.shuffle(pack)
    hands = [[pack.pop() for _ in range(5)] for _ in range(players)]

    def dearest(hand):
        return max(([card for card in hand if card.rank == held.rank] for held in hand), key=worth)

    def worth(cards):
        return value_of(cards, options)

    def take_turn(hand):
        thrown = dearest(hand)
        if not pack:
            pack.extend(rng.sample(discards, len(discards)))
            discards.clear()
        wanted = picks_up and discards and worth(discards[-1:]) <= picks_up
        hand[:] = [*(card for card in hand if card not in thrown), (discards if wanted else pack).pop()]
        discards.extend(thrown)

    for caller in [*range(players)] * 50:
        if worth(hands[caller]) <= options["call_limit"]:
            break
        take_turn(hands[caller])
    else:
        # With all the low cards hoarded, such players can go on for ever. People would deal again.
        return play_hand(rng, players, options, picks_up)
    others = hands[caller + 1 :] + hands[:caller]
    sizes = [len(hand) for hand in others]
    for hand in others:
        if options["last_turn"] and worth(dearest(hand)) > 6:
            take_turn(hand)
    values = dict(enumerate(map(worth, hands)))
    failed = settle(values, caller, dict.fromkeys(values, 0), options).failed
    return Call(tuple(hands[caller]), values[caller], sizes, failed)
