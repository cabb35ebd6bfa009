"""The rules pages, and a test for each rule that the players apply themselves, with no help from the app."""

import pytest

from tests.webapp.pages import words
from tests.webapp.tables import start
from threesomes.rules.games import GAMES


@pytest.fixture
def rules_page(client):
    def read(kind, **options):
        query = {"game": start(client, kind, ["Ana", "Bo", "Cy"], **options)["id"]} if options else {}
        reply = client.get(f"/rules/{kind}", query_string=query)
        assert reply.status_code == 200
        return words(reply)

    return read


def test_every_game_has_a_pictured_page_that_says_which_points_are_our_defaults(client):
    index = client.get("/rules").text
    for kind in GAMES:
        page = client.get(f"/rules/{kind}").text
        assert f'href="/rules/{kind}"' in index
        assert all(part in page for part in ("<figure", "Our defaults", "House rules"))


@pytest.mark.parametrize(
    ("kind", "options", "said"),
    [
        ("threesomes", {"suited_run_points": 1}, ["A run in one suit is 1 point.", "1 point default: 2 points"]),
        ("threesomes", {"time_limit": 20, "empty_pack": "end"}, ["After 20 minutes", "Then the game is over"]),
        ("threed", {"columns": True}, ["A column counts too yes default: no"]),
        ("kerala", {"preset": "yaniv", "penalty": 25}, ["7 or less", "100 or 200", "25 default: 30", "1 changed"]),
        ("threesies", {"mirror": "8", "lower": None}, ["from 3 up", "[eight of hearts]", "No rank default: Seven"]),
        ("president", {"scum": "<Cook>", "hands": 5}, ["the last is <Cook>", "after 5 hands"]),
    ],
)
def test_a_page_shows_this_game_s_house_rules(rules_page, kind, options, said):
    page = rules_page(kind, **options)
    assert [part for part in said if part not in page] == []


def test_an_unknown_game_has_no_rules(client):
    assert client.get("/rules/snap").status_code == 404
    assert client.get("/rules/kerala?game=nothing").status_code == 404
    assert client.get(f"/rules/kerala?game={start(client)['id']}").status_code == 404


@pytest.mark.parametrize(
    ("kind", "said"),
    [
        pytest.param("kerala", "Deal five cards each", id="five cards each"),
        pytest.param(
            "kerala", "one card or several of the same rank, then draw one", id="a turn is a throw and one draw"
        ),
        pytest.param("kerala", "call in place of your turn", id="a call is instead of a turn"),
        pytest.param("kerala", "one last turn, or pass it", id="everyone else gets one more turn"),
        pytest.param(
            "threesies", "three cards face down, three face up on top, and three to hold", id="three down, up, in hand"
        ),
        pytest.param("threesies", "swap any you like", id="hand and face-up cards may be swapped before play"),
        pytest.param("threesies", "whoever has most of it starts", id="most of the lowest ordinary card starts"),
        pytest.param("threesies", "Refill your hand to three", id="draw back up to three while the pack lasts"),
        pytest.param(
            "threesies", "face-up cards, then the face-down ones without looking", id="face-up, then face-down blind"
        ),
        pytest.param("threesies", "comes back to you with the pile", id="a card that cannot go is taken up"),
        pytest.param("president", "even if some get an extra card", id="the whole pack is dealt, unevenly if need be"),
        pytest.param("president", "sit out until the next lead", id="a pass lasts until the next lead"),
        pytest.param("president", "whoever laid last leads", id="when all others have passed the last to play leads"),
        pytest.param("president", "moves on to the next player with cards", id="if they are out the next player leads"),
    ],
)
def test_the_page_teaches(rules_page, kind, said):
    assert said in rules_page(kind)
