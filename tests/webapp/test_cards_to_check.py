"""From a reading to cards that a player checks: doubts, letters, cards that lie there twice, and the drafts."""

import html
import re
from dataclasses import replace

import pytest

from tests.webapp.pages import link, words
from tests.webapp.readings import any_photo, row_of, seen, will_read
from tests.webapp.tables import start
from tests.webapp.turns import FIRST, SECOND, Phone, sit_down
from threesomes.rules.parsing import parse_cards
from threesomes.vision.reading import Reading, UnreadCard
from threesomes.webapp import photos
from threesomes.webapp.storage.drafts import DraftStore


def count_calls(monkeypatch, *methods):
    calls = []
    for name in methods:
        method = getattr(DraftStore, name)
        monkeypatch.setattr(DraftStore, name, lambda *given, method=method: calls.append(given) or method(*given))
    return calls


def test_cards_to_check_are_made_from_a_reading_that_came_as_json(app):
    sent = row_of(FIRST, unsure="9H").to_json()
    with app.test_request_context():
        spread = photos.load(photos.from_reading(Reading.from_json(sent), count=7).id)
    assert (spread.cards, spread.has_photo) == (parse_cards(FIRST), False)
    assert [str(spot.card) for spot in spread.doubts] == ["9H"]


def test_looking_at_a_page_changes_no_draft(client, monkeypatch):
    phone = sit_down(client)
    phone.photograph(FIRST)
    writes = count_calls(monkeypatch, "put", "discard")
    for entry in ({"points": 2}, {"cards": FIRST}):
        phone.enter(**entry)
        for page in ("", "/threesomes/turn", "/threesomes/cards", "/history"):
            assert phone.get(page).status_code == 200
    assert client.get("/practice", follow_redirects=True).status_code == 200
    assert writes == []


def test_a_turn_fetches_its_photo_once(client, monkeypatch):
    phone, fetches = sit_down(client), count_calls(monkeypatch, "photo")
    page = phone.photograph(FIRST)
    assert client.get(re.search(r'<image href="([^"]+)"', page.text)[1]).status_code == 200
    phone.confirm(page)
    assert len(fetches) == 1


def test_three_changed_cards_are_not_taken_for_the_next_turn_while_one_is_in_doubt(client, monkeypatch):
    phone = sit_down(client)
    for reading in (row_of(FIRST, unsure="9H"), row_of(SECOND)):
        will_read(monkeypatch, reading)
        page = phone.post("photo", photo=any_photo())
    assert (phone.scores, "Undo brings those back" in words(page)) == ([], True)


@pytest.mark.parametrize("way", ["count", "spot"])
def test_a_blurred_photo_can_be_taken_again(client, monkeypatch, way):
    will_read(monkeypatch, row_of(FIRST, unsure="9H", problems=("blurred",)))
    page = sit_down(client, way=way).post("photo", photo=any_photo())
    assert "blurred" in words(page)
    assert "<span>Take the photo again</span>" in page.text


@pytest.mark.parametrize(
    ("printed", "answer", "letters"), [("V", "QH", "dutch"), ("V", "JH", "french"), ("Q", "JH", None)]
)
def test_a_game_learns_its_letters_from_a_settled_v_on_any_phone(app, client, monkeypatch, printed, answer, letters):
    row = row_of("3H 4D 5C 5S 6H 8H")
    doubt = seen("JH", sure=False, or_else="QH", printed=printed)
    told, phone = will_read(monkeypatch, replace(row, cards=(*row.cards, doubt))), sit_down(client)
    page = phone.post("photo", photo=any_photo())
    client.post(link(page, "Change the jack of hearts not sure"), data={"card": answer})
    Phone(app.test_client(), phone.id).post("photo", photo=any_photo())
    assert told["letters"] == letters
    sit_down(client).post("photo", photo=any_photo())
    assert told["letters"] is None


def test_settling_one_v_settles_another_in_the_same_photo_if_its_print_is_clear(client, monkeypatch):
    row = row_of("3H 4D 5C 5S")
    doubts = (seen(f"J{suit}", sure=False, printed="V", legible=suit != "C") for suit in "HSC")
    will_read(monkeypatch, replace(row, cards=(*row.cards, *doubts)))
    page = sit_down(client).post("photo", photo=any_photo())
    page = client.post(link(page, "Change the jack of hearts not sure"), data={"card": "QH"}, follow_redirects=True)
    assert link(page, "Change the queen of spades")
    assert link(page, "Change the queen of clubs not sure")


def test_a_game_learns_the_letters_that_a_photo_has_shown(client, monkeypatch):
    told, phone = will_read(monkeypatch, row_of(FIRST, letters="german")), sit_down(client)
    for known in (None, "german"):
        phone.post("photo", photo=any_photo())
        assert told["letters"] == known


def test_two_packs_reach_the_photo_the_picker_and_typed_cards(client):
    from_photo = {}
    for packs in (1, 2):
        game = start(client, "kerala", packs=packs)
        sent = {"photo": any_photo("7H 7H 2S KD AC")}
        from_photo[packs] = words(
            client.post(f"/games/{game['id']}/kerala/hands/0/photo", data=sent, follow_redirects=True)
        )
        assert f'data-packs="{packs}"' in client.get(f"/games/{game['id']}").text
    assert "The seven of hearts lies there twice, and is counted once. If you play with two packs" in from_photo[1]
    assert ("27 in 5 cards" in from_photo[2], "twice" in from_photo[2]) == (True, False)


@pytest.mark.parametrize(
    ("kind", "question", "answer"),
    [
        ("kerala", "call?me=0&hand=2H2H", "a call on 4"),
        ("president", "plays?lead=8H8H&hand=KSKS", "1 way to beat it"),
    ],
)
def test_the_advisers_take_a_card_twice_only_with_two_packs(client, kind, question, answer):
    one, two = (start(client, kind, ["Ana", "Bo", "Cy"], packs=packs)["id"] for packs in (1, 2))
    assert "is there twice" in words(client.get(f"/games/{one}/{kind}/{question}"))
    assert answer in words(client.get(f"/games/{two}/{kind}/{question}")).replace("A call", "a call")


def unread_at(x, likely=""):
    corners = ((x - 50, 230), (x + 50, 230), (x + 50, 370), (x - 50, 370))
    return UnreadCard((x, 300), corners, parse_cards(likely))


def spread_of(reading, count):
    return photos.Spread.of_reading(reading, count, 0, ())


def test_an_unread_card_is_shown_with_its_picture_and_named_in_one_tap(client, monkeypatch):
    *read, last = FIRST.split()
    will_read(monkeypatch, row_of(" ".join(read), unread=(unread_at(900, f"{last} {read[0]}"),)))
    page = sit_down(client).post("photo", photo=any_photo())
    assert "1 card could not be read" in words(page)
    assert '<text class="unread"' in page.text
    assert re.findall(r'class="card-button" name="card" value="(\w+)"', page.text) == [last]
    assert client.get(re.search(r'class="crop" src="([^"]+)"', page.text)[1]).status_code == 200
    question = html.unescape(re.search(r'<form class="panel" method="post" action="([^"]+)"', page.text)[1])
    assert "Which card is it?" in words(client.get(question))
    page = client.post(question, data={"card": last}, follow_redirects=True)
    assert "could not be read" not in words(page)
    assert "with 7 cards marked" in page.text


def test_a_hand_of_any_size_does_not_count_until_its_unread_card_is_named_or_dismissed():
    spread = spread_of(row_of("3H 4D", unread=(unread_at(360),)), None)
    assert spread.fault
    assert (spread.without(2).fault, spread.without(2).cards) == (None, parse_cards("3H 4D"))
    named = spread.with_card(2, *parse_cards("KS"))
    assert (named.fault, named.unread, named.cards) == (None, (), parse_cards("3H 4D KS"))
    assert spread.with_card(spread.free_number, *parse_cards("KS")).fault


def test_an_unread_card_beside_a_full_table_is_shown_and_stops_nothing():
    spread = spread_of(row_of(FIRST, unread=(unread_at(1100),)), 7)
    assert (spread.fault, len(spread.unread)) == (None, 1)


def test_an_unread_card_joins_the_nearest_hand():
    cards = (seen("3H", (100, 300), group=0), seen("4D", (900, 300), group=1))
    spread = spread_of(Reading(1200, 900, cards, unread=(unread_at(800),)), None)
    assert spread.with_card(2, *parse_cards("KS")).spot(2).group == 1
