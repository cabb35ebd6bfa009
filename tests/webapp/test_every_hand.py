"""Every Kerala hand in one photo."""

import html
import re

import pytest

from tests.webapp.pages import hidden_fields, link, words
from tests.webapp.readings import any_photo, seen, will_read
from tests.webapp.tables import enter, fetch, start
from threesomes.vision.reading import Reading

PLAYERS = ["Ana", "Bo", "Cy"]
# In the order of reading, which is not the order round the table: top, left, right.
HANDS = {(600, 100): "AS 3D", (100, 700): "KH 9D", (1100, 700): "QC 5S"}


class Table:
    def __init__(self, client, monkeypatch, hands=HANDS, mirrored=False, game=None):
        cards = [
            seen(code, (x + 30 * place, y), group=group)
            for group, ((x, y), held) in enumerate(hands.items())
            for place, code in enumerate(held.split())
        ]
        will_read(monkeypatch, Reading(1200, 900, tuple(cards), mirrored=mirrored))
        self.client, self.game = client, game or start(client, "kerala", PLAYERS)
        self.send(f"/games/{self.game['id']}/kerala/hands/photo", photo=any_photo())
        self.path = self.page.request.path

    def send(self, url, **form):
        self.page = self.client.post(url, data=form, follow_redirects=True)

    def give(self, card, name):
        """Tap an owner for the hand that holds this card."""
        hands = self.page.text.split('<li class="felt">')[1:]
        group = next(number for number, hand in enumerate(hands) if f'aria-label="{card}"' in hand)
        self.send(f"{self.path}/owner", **{f"owner-{group}": name})

    def score(self, caller="Ana"):
        self.send(self.path, caller=caller, **hidden_fields(self.page, self.path))
        entries = fetch(self.client, self.game)["entries"]
        return entries and {name: " ".join(cards) for name, cards in entries[-1]["hands"].items()}


@pytest.mark.parametrize(("mirrored", "bo", "cy"), [(False, "QC 5S", "KH 9D"), (True, "KH 9D", "QC 5S")])
def test_one_owner_is_tapped_and_the_rest_follow_clockwise(client, monkeypatch, mirrored, bo, cy):
    table = Table(client, monkeypatch, mirrored=mirrored)
    assert sorted(map(int, re.findall(r"adds up to (\d+)", words(table.page)))) == [4, 15, 19]
    table.give("ace of spades", "Ana")
    assert table.score() == {"Ana": "AS 3D", "Bo": bo, "Cy": cy}


def test_hands_in_a_line_follow_from_left_to_right(client, monkeypatch):
    table = Table(client, monkeypatch, {(600, 420): "2S", (100, 400): "AS", (1100, 390): "3S"})
    table.give("two of spades", "Ana")
    assert table.score() == {"Ana": "2S", "Bo": "3S", "Cy": "AS"}


def test_a_player_who_is_out_is_passed_over(client, monkeypatch):
    game = enter(
        client, start(client, "kerala", ["Ana", "Al", "Bo", "Cy"]), {"adjust": {"player": "Al", "points": 101}}
    )
    table = Table(client, monkeypatch, game=game)
    table.give("ace of spades", "Ana")
    assert table.score()["Bo"] == "QC 5S"


def test_a_hand_and_a_card_can_be_moved(client, monkeypatch):
    table = Table(client, monkeypatch)
    table.give("ace of spades", "Ana")
    table.give("king of hearts", "Bo")
    address = link(table.page, "Change the three of diamonds")
    table.send(address, group=re.search(r'name="group" value="(\d)">\s*<bdi>Cy', client.get(address).text)[1])
    assert table.score() == {"Ana": "AS", "Bo": "KH 9D", "Cy": "3D QC 5S"}


def test_a_hand_that_was_found_in_two_pieces_is_put_together(client, monkeypatch):
    table = Table(client, monkeypatch, HANDS | {(300, 100): "2C"})
    assert "4 hands found, for 3 players" in words(table.page)
    table.give("ace of spades", "Ana")
    assert ">Score<" not in table.page.text
    table.give("two of clubs", "Ana")
    assert table.score()["Ana"] == "AS 3D 2C"


TWO_HANDS = {(100, 400): "AS", (900, 400): "KH"}


def keep(client, page, action, **typed):
    """What the page's script does as a form is filled in."""
    client.post(
        html.unescape(re.search(r'data-keep="([^"]*)"', page.text)[1]), data=hidden_fields(page, action) | typed
    )


def test_a_hand_that_the_photo_lacks_is_asked_for_and_no_owner_is_guessed(client, monkeypatch):
    game = start(client, "kerala", PLAYERS)
    keep(client, client.get(f"/games/{game['id']}"), "/entries", **{"hand-1": "7"})
    table = Table(client, monkeypatch, TWO_HANDS, game=game)
    table.give("ace of spades", "Ana")
    assert ">Score<" not in table.page.text
    table.give("king of hearts", "Cy")
    assert 'name="hand-1" value="7"' in table.page.text
    table.send(table.path, caller="Ana", **hidden_fields(table.page, table.path), **{"hand-1": "7"})
    assert fetch(client, game)["entries"][0]["hands"] == {"Ana": ["AS"], "Bo": 7, "Cy": ["KH"]}


def test_the_sums_and_the_caller_outlive_a_corrected_card_and_go_on_to_the_keypad(client, monkeypatch):
    table = Table(client, monkeypatch)
    table.give("ace of spades", "Ana")
    keep(client, table.page, table.path, caller="Bo")
    table.send(link(table.page, "Change the three of diamonds"), card="4D")
    assert re.findall(r'name="caller" value="(\w+)"[^>]* checked', table.page.text) == ["Bo"]
    table.send(f"{table.path}/keypad", caller="Bo", **hidden_fields(table.page, table.path))
    assert re.findall(r'name="hand-\d" value="(\d*)"', table.page.text) == ["5", "15", "19"]
    assert re.findall(r'name="caller" value="(\w+)"[^>]* checked', table.page.text) == ["Bo"]


def test_a_photo_with_no_cards_is_no_dead_end(client, monkeypatch):
    page = words(Table(client, monkeypatch, {}).page)
    assert all(said in page for said in ("No cards were found", "Use the keypad", "Take the photo again"))


def test_a_hand_that_another_phone_has_scored_since_the_photo_is_not_doubled(client, monkeypatch):
    table = Table(client, monkeypatch)
    enter(client, table.game, {"caller": "Ana", "hands": {"Ana": 4, "Bo": 15, "Cy": 19}})
    table.give("ace of spades", "Ana")
    table.send(table.path, caller="Ana", **hidden_fields(table.page, table.path))
    assert len(fetch(client, table.game)["entries"]) == 1


def test_undo_puts_the_photo_aside_and_leaves_the_last_hand_alone(client, monkeypatch):
    game = enter(client, start(client, "kerala", PLAYERS), {"caller": "Ana", "hands": {"Ana": 4, "Bo": 15, "Cy": 19}})
    table = Table(client, monkeypatch, game=game)
    for way, leads_to in (("/undo", f"/games/{game['id']}"), ("/redo", table.path)):
        table.send(f"/games/{game['id']}{way}", **hidden_fields(table.page, way))
        assert (table.page.request.path, len(fetch(client, game)["entries"])) == (leads_to, 1)
