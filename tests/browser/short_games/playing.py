"""A short game of each kind, as the taps that enter it and the totals that pencil and paper give."""

from importlib import import_module

from playwright.sync_api import expect

from tests.browser.actions import expect_totals, settle
from tests.browser.short_games.hands import PLAYERS
from tests.browser.tour import Table
from threesomes.rules import GAMES as KINDS

GAMES = {kind: import_module(f"tests.browser.short_games.{kind}").GAME for kind in KINDS}


def start(kind, phone, *others):
    """Sit these phones at a new game."""
    table = Table(
        phone, kind, PLAYERS, starter="Ana" if kind in ("threesomes", "threed") else None, **GAMES[kind].options
    )
    table.enter(*GAMES[kind].setup)
    for other in others:
        other.goto(table.path)
    return table


def play_to_the_end(kind, phone):
    """All in one document."""
    start(kind, phone)
    loads = []
    phone.on("load", loads.append)
    for hand in GAMES[kind].hands:
        for gesture in hand.gestures:
            for step in gesture:
                if isinstance(step, tuple):
                    phone.locator(step[0]).fill(step[1])
                else:
                    phone.locator(step).click()
                settle(phone)
        catch_up([phone], phone, hand)
    expect(phone.get_by_role("heading", name=f"{GAMES[kind].winner} wins")).to_be_visible()
    assert loads == []


def catch_up(phones, leader, hand):
    """Wait until every phone has drawn the game as the one that played last has it."""
    newest = leader.locator("#live").get_attribute("data-seen")
    for phone in phones:
        expect(phone.locator("[data-redraw] #live")).to_have_attribute("data-seen", newest)
        settle(phone)
        expect_totals(phone, *hand.totals)
