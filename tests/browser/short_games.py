"""A short game of each kind, as the taps that enter it and the totals that pencil and paper give."""

from typing import NamedTuple

from playwright.sync_api import expect

from tests.browser.actions import expect_totals, settle
from tests.browser.tour import Table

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


def _cards(codes):
    return [[f".keys button[value='{code}']:visible"] for code in codes.split()]


def _turn(new, totals, scrap=""):
    scrapped = [[f"[data-choose] label:has([value='{code}'])"] for code in scrap.split()]
    gestures = [["a:text('Enter by hand')"], *scrapped, *_cards(new), [MAIN_BUTTON], [MAIN_BUTTON]]
    return Hand(gestures, totals)


def _points(points, totals):
    add = "form:has([name=points]) button"
    return Hand([["summary:text('Just the points')", ("[name=points]", str(points))], [add]], totals, add)


def _kerala(caller, hands, totals):
    keyed = [
        [f"[aria-label='{name}’s hand']", *(f"[data-digit='{digit}']" for digit in str(hand))]
        for name, hand in zip(PLAYERS, hands, strict=True)
    ]
    return Hand([[f"label:has([aria-label='{caller} called'])"], *keyed, [MAIN_BUTTON]], totals)


def _order(names, totals):
    return Hand([[f"[data-order] button:has(bdi:text-is('{name}'))"] for name in names.split()], totals)


def _choices(totals, **fields):
    return Hand([[f"label:has([name={name}][value='{value}'])"] for name, value in fields.items()], totals)


GAMES = {
    "threesomes": ShortGame(
        {"target": 20},
        [
            _turn("3H 4D 5C 5S 6H 8H 9H", [8, 0, 0]),
            _turn("5D KC JS", [8, 1, 0], scrap="3H 6H 9H"),
            _points(4, [8, 1, 4]),
            _points(12, [20, 1, 4]),
        ],
        "Ana",
    ),
    "kerala": ShortGame(
        {},
        [
            _kerala("Bo", (33, 4, 41), [33, 0, 41]),
            _kerala("Ana", (2, 11, 30), [33, 11, 71]),
            _kerala("Bo", (44, 6, 22), [77, 11, 93]),
            _kerala("Bo", (40, 3, 19), [117, 11, 112]),
        ],
        "Bo",
    ),
    "threesies": ShortGame(
        {"target": 2},
        [
            _order("Cy Ana Bo", [0, 0, 1]),
            _order("Ana Bo Cy", [1, 0, 1]),
            _order("Bo Cy Ana", [1, 1, 1]),
            _order("Cy Bo Ana", [1, 1, 2]),
        ],
        "Cy",
    ),
    "president": ShortGame(
        {"target": 5},
        [
            _order("Bo Ana Cy", [0, 2, 0]),
            _order("Bo Ana Cy", [0, 4, 0]),
            _order("Ana Cy Bo", [2, 4, 0]),
            _order("Bo Cy Ana", [2, 6, 0]),
        ],
        "Bo",
    ),
    "threed": ShortGame(
        {},
        [
            _choices([0, 0, 0], top="B2"),
            _choices([0, 0, 1], take=2, winner=2, rank=1),
            Hand([[MAIN_BUTTON]], [0, 0, 1]),
        ],
        "Cy",
        setup=({"grid": "A1 A2 I1 B1 / C1 D1 E1 A3 / F1 G1 H1 I2 / B3 C3 D3 E3"},),
    ),
}


def start(kind, phone, *others):
    """Sit these phones at a new game."""
    table = Table(
        phone, kind, PLAYERS, starter="Ana" if kind in ("threesomes", "threed") else None, **GAMES[kind].options
    )
    table.enter(*GAMES[kind].setup)
    for other in others:
        other.goto(table.path)
    return table


def play_to_the_end(kind, phones):
    """The phones take turns to enter a hand, and none of them loads a document."""
    start(kind, *phones)
    loads = []
    for phone in phones:
        phone.on("load", loads.append)
    for number, hand in enumerate(GAMES[kind].hands):
        phone = phones[number % len(phones)]
        for gesture in hand.gestures:
            for step in gesture:
                if isinstance(step, tuple):
                    phone.locator(step[0]).fill(step[1])
                else:
                    phone.locator(step).click()
                settle(phone)
        catch_up(phones, phone, hand)
    for phone in phones:
        expect(phone.get_by_role("heading", name=f"{GAMES[kind].winner} wins")).to_be_visible()
    assert loads == []


def catch_up(phones, leader, hand):
    """Wait until every phone has drawn the game as the one that played last has it."""
    newest = leader.locator("#live").get_attribute("hx-get")
    for phone in phones:
        expect(phone.locator("[data-redraw] #live")).to_have_attribute("hx-get", newest)
        settle(phone)
        expect_totals(phone, *hand.totals)
