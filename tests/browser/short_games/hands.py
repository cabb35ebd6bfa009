"""What a short game is made of."""

from typing import NamedTuple

PLAYERS = ["Ana", "Bo", "Cy"]
MAIN_BUTTON = "main .actions button.primary"


class Hand(NamedTuple):
    gestures: list
    """Each is a list of selectors to tap, or of (selector, text) to type. The very last tap sends the hand."""
    totals: list
    button: str = MAIN_BUTTON
    """What sends it, once it has all been entered."""


class ShortGame(NamedTuple):
    options: dict
    hands: list
    winner: str
    setup: tuple = ()


def finishing_order(names, totals):
    return Hand(
        [[f"[data-order] button:has(bdi:text-is('{name}'))"] for name in names.split()[:-1]],
        totals,
        "[data-order] + button",
    )
