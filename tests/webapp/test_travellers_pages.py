"""The pages of Kerala 9's, Threesies and President, as a browser without scripts uses them."""

import io
import re

import pytest

from tests.scenes import photo_of
from tests.webapp.pages import hidden_fields, words
from tests.webapp.readings import any_photo, seen, will_read
from tests.webapp.tables import enter, fetch, start
from threesomes.vision.reading import Reading

PLAYERS = ["Ana", "Bo", "Cy"]


def send(client, game, fields):
    table = client.get(f"/games/{game['id']}")
    data = hidden_fields(table, "/entries") | fields
    return client.post(f"/games/{game['id']}/entries", data=data, follow_redirects=True)


def ask(client, game, page, **fields):
    return client.post(f"/games/{game['id']}/{game['kind']}/{page}", data=fields, follow_redirects=True)


def hand(*held):
    return {"caller": "Ana", "hands": dict(zip(PLAYERS, held, strict=False))}


def test_a_kerala_hand_takes_numbers_and_cards_and_shows_its_arithmetic(client):
    game = enter(client, start(client, "kerala", PLAYERS), hand(1, 37, 45), hand(1, 2, 45))
    page = words(send(client, game, {"caller": "Cy", "hand-0": "5", "cards-1": "kh as", "hand-2": "8"}))
    for said in ("Cy’s call failed: Ana held 5", "39 + 11 = 50 halved to 25", "90 + 8 + 20 penalty = 118 out"):
        assert said in page
    assert "Still in: Ana and Bo" in page
    assert "A hand of 25 would halve it. A failed call on 5 would halve it." in page
    assert fetch(client, game)["entries"][-1]["hands"] == {"Ana": 5, "Bo": ["KH", "AS"], "Cy": 8}


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("kerala", {"hand-0": "5", "hand-1": "-4", "hand-2": "9"}, "Bo’s hand must be from 0"),
        ("kerala", {"hand-0": "5", "hand-2": "9"}, "no hand for Bo"),
        ("kerala", {"hand-0": "5", "cards-1": "KH", "cards-2": "KH 2S"}, "is in Bo’s hand and Cy’s hand"),
        ("kerala", {"hand-0": "5", "hand-1": "9", "cards-1": "KH", "hand-2": "8"}, "Bo’s cards add up to 10, not 9"),
        ("threesies", {"place-0": "1"}, "Bo and Cy are missing"),
        ("threesies", {"place-0": "1", "place-1": "3"}, "Cy is missing"),
        ("president", {"place-0": "2", "place-1": "2", "place-2": "1"}, "Ana and Bo cannot both be 2nd"),
        ("president", {"place-0": "4"}, "Ana’s place must be from 1 to 3"),
    ],
)
def test_an_impossible_hand_is_named_and_the_input_kept(client, kind, fields, message):
    reply = send(client, start(client, kind, PLAYERS), {"caller": "Ana", **fields})
    assert (reply.status_code, message in words(reply)) == (422, True)
    assert all(f'name="{name}" value="{value}"' in reply.text for name, value in fields.items())


def test_a_bad_photo_of_a_kerala_hand_keeps_the_other_hands(client):
    game = start(client, "kerala", PLAYERS)
    reply = ask(client, game, "hands/1/photo", photo=(io.BytesIO(b"not a photo"), "a.jpg"), **{"hand-0": "7"})
    assert (reply.status_code, 'name="hand-0" value="7"' in reply.text) == (422, True)
    assert ask(client, game, "hands/9/photo").status_code == 404


def test_the_one_player_left_was_last_out_and_president_says_what_follows(client):
    game = start(client, "president", [*PLAYERS, "Dee"], scum="Cook")
    page = words(send(client, game, {"place-1": "1", "place-3": "2", "place-0": "3"}))
    for said in ("Cy deals, and Dee leads", "Cy gives Bo their two best", "Ana gives Dee their best", "Cy Cook"):
        assert said in page
    assert "Bo President +2 Dee Vice President +1" in page


def test_should_i_call_gives_the_chance_the_cost_and_the_assumption(client):
    game = enter(client, start(client, "kerala", PLAYERS), hand(1, 45, 2), hand(1, 35, 2))
    page = words(ask(client, game, "call", me=1, hand="A 2 4", **{"holds-0": 2, "holds-2": 3}))
    for said in ("chance that a call on 7 fails", "from 80 to 107. You would be out", "assumes"):
        assert said in page
    assert "Not yet: you hold 12" in words(ask(client, game, "call", me=1, hand="12"))


def test_each_top_of_the_pile_lights_the_ranks_that_go_on_it_under_the_table_s_own_rules(client):
    page = client.get(f"/games/{start(client, 'threesies', mirror='8')['id']}").text
    takes = dict(re.findall(r'name="top" value="(\w+)"\s+data-takes="([^"]*)"', page))
    assert (takes["7"], takes["K"], takes["8"]) == ("2 3 4 5 6 7 8 10", "2 8 10 K A", "")


@pytest.mark.parametrize(("top", "plays"), [("9", ["nine of hearts", "king of diamonds"]), ("A", []), ("3", [])])
def test_a_photographed_hand_gives_its_plays_unless_a_mirror_hides_the_card_that_counts(
    client, monkeypatch, top, plays
):
    cards = tuple(seen(code, (100 * place, 100)) for place, code in enumerate(["5C", "9H", "KD"]))
    will_read(monkeypatch, Reading(1200, 900, cards))
    page = ask(client, start(client, "threesies"), "plays", top=top, photo=any_photo())
    listed = "".join(re.findall(r'<ul class="list plays".*?</ul>', page.text, re.S))
    assert re.findall(r'role="img" aria-label="([^"]*)"', listed) == plays
    assert ("take the pile" in words(page)) == (top == "A")


def test_the_places_close_up_when_the_first_out_has_left(client):
    game = enter(client, start(client, "president", [*PLAYERS, "Dee"]), {"leave": "Cy"})
    send(client, game, {"place-0": "2", "place-3": "3", "place-1": "4"})
    assert fetch(client, game)["entries"][-1]["order"] == ["Ana", "Dee", "Bo"]


def test_what_beats_this_reads_a_photographed_hand(client):
    photo = (io.BytesIO(photo_of("9H 9D 4C AS 2D")), "hand.jpg")
    page = words(ask(client, start(client, "president", PLAYERS), "plays", lead="8S 8H", photo=photo))
    assert "1 way to beat it" in page
    assert "you would give up [two of diamonds] [ace of spades]" in page


@pytest.mark.parametrize(
    ("kind", "page", "fields", "message"),
    [
        ("kerala", "call", {"hand": "7"}, "Tap your own name"),
        ("kerala", "call", {"hand": "7", "me": "0", "holds-1": "9"}, "Bo’s cards must be from 1 to 5"),
        ("kerala", "call", {"hand": "9X", "me": "0"}, "Check your hand."),
        ("president", "plays", {"hand": "KS", "lead": "4S 5S"}, "all of one rank"),
    ],
)
def test_an_adviser_names_bad_input_and_keeps_it(client, kind, page, fields, message):
    reply = ask(client, start(client, kind, PLAYERS), page, **fields)
    assert (reply.status_code, message in words(reply)) == (422, True)
    assert f'name="hand" value="{fields["hand"]}"' in reply.text


def test_once_the_president_has_left_the_new_titles_carry_no_old_points(client):
    game = enter(client, start(client, "president", [*PLAYERS, "Dee"]), {"order": [*PLAYERS, "Dee"]}, {"leave": "Ana"})
    assert "Bo President Cy Citizen Dee Scum" in words(client.get(f"/games/{game['id']}"))


def test_the_tally_of_last_outs_ignores_an_adjustment(client):
    game = enter(
        client, start(client, "threesies"), {"order": ["Ana", "Bo"]}, {"adjust": {"player": "Bo", "points": 2}}
    )
    assert "Last out so far: Bo 1" in words(client.get(f"/games/{game['id']}"))


def test_only_a_halving_that_a_likely_hand_reaches_is_pointed_out(client):
    page = words(client.get(f"/games/{enter(client, start(client, 'kerala', PLAYERS), hand(1, 5, 30))['id']}"))
    assert re.findall(r"A hand of (\d+) would halve", page) == ["20"]


def test_a_call_that_can_hardly_fail_is_given_no_figure(client):
    page = words(ask(client, start(client, "kerala"), "call", me=0, hand="AS", **{"holds-1": 5}))
    assert ("will hardly ever fail" in page, "%" in page) == (True, False)


def test_kerala_s_history_is_a_score_sheet_and_earlier_hands_keep_their_rules(client):
    game = start(client, "kerala", PLAYERS)
    enter(client, game, hand(9, 2, 50), {"options": {"penalty": 5, "out_above": 60}}, hand(9, 2, 40))
    sheet = words(client.get(f"/games/{game['id']}/history"))
    assert "Hand Ana Bo Cy" in sheet
    assert "29 +29 failed 0 +0 25 +50 halved" in sheet
    assert "43 +14 failed 0 +0 65 +40 out" in sheet
    assert "Out above 60 Ana deals" in words(client.get(f"/games/{game['id']}"))
