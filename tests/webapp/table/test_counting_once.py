"""Two phones, lost replies and stale pages: one hand counts once, and for its own player."""

import pytest

from tests.webapp.table.phones import Phone
from tests.webapp.tables import enter, fetch, start, words
from threesomes.webapp.storage import game_store
from threesomes.webapp.table.writing import ClashError, record_entry

PLAYERS = ("Ana", "Bo", "Cy")
FIRST = "3H 4D 5C 5S 6H 8H 9H"
HAND = {"caller": "Ana", "hand-0": "5", "hand-1": "12", "hand-2": "20"}
ORDER = {"place-0": "1", "place-1": "2", "place-2": "3"}
# For each game: a form, a different form, and the totals after each alone.
FORMS = {
    "threesomes": ({"points": "3"}, {"points": "4"}, [3, 0, 0], [4, 0, 0]),
    "kerala": (HAND, HAND | {"hand-2": "21"}, [0, 12, 20], [0, 12, 21]),
    "threesies": (ORDER, ORDER | {"place-0": "2", "place-1": "1"}, [1, 0, 0], [0, 1, 0]),
    "president": (ORDER, ORDER | {"place-0": "2", "place-1": "1"}, [2, 0, 0], [0, 2, 0]),
}


def totals(client, game):
    return list(fetch(client, game)["totals"].values())


@pytest.fixture
def two_phones(app, client):
    def sit_down(kind="threesomes", **options):
        game = start(client, kind, PLAYERS, **options)
        return game, Phone(app, game), Phone(app, game)

    return sit_down


@pytest.mark.parametrize("kind", FORMS)
def test_the_same_hand_from_two_phones_counts_once(client, two_phones, kind):
    (game, one, two), (form, _, once, _) = two_phones(kind), FORMS[kind]
    one.send("/entries", **form)
    second = two.send("/entries", **form)
    assert (second.status_code, totals(client, game)) == (200, once)
    assert "already recorded" in words(second)


def test_the_same_trick_from_two_phones_counts_once(app, client):
    game = start(client, "threed", PLAYERS)
    enter(client, game, {"grid": "A1 B2 C3 D1 / E2 F3 G1 H2 / I3 A2 B3 C1 / D2 E3 F1 G2"}, {"pile_top": "H1"})
    for phone in [Phone(app, game), Phone(app, game)]:
        assert phone.send("/entries", take="5", winner="1", rank="4").status_code == 200
    assert totals(client, game) == [0, 1, 0]


def test_the_same_winning_turn_from_two_phones_shows_both_the_winner(two_phones):
    _, one, two = two_phones()
    assert all("Ana wins" in words(phone.send("/entries", points="25")) for phone in (one, two))


def test_the_same_cards_in_another_order_are_the_same_turn(app, client):
    game_id = start(client)["id"]
    with app.app_context():
        game = game_store().get(game_id)
        for cards in (FIRST.split(), FIRST.split()[::-1]):
            assert record_entry(game, {"cards": cards}, key=None, version=0).version == 1
        with pytest.raises(ClashError):
            record_entry(game, {"points": 8}, key=None, version=0)


@pytest.mark.parametrize("kind", ["threesomes", "kerala"])
@pytest.mark.parametrize("choice", ["discard", "replace", "add"])
def test_a_different_hand_is_discarded_replaces_the_first_or_is_added(client, two_phones, kind, choice):
    (game, one, two), (theirs, mine, first, second) = two_phones(kind), FORMS[kind]
    one.send("/entries", **theirs)
    two.type(**mine)
    clash = two.send("/entries", **mine)
    assert (clash.status_code, totals(client, game)) == (409, first)
    assert all(offer in words(clash) for offer in ("Discard mine", "Replace it", "Add as another"))
    for reply_is_lost in (True, False):
        two.send("/clash", reply_is_lost=reply_is_lost, **{choice: "1"})
    both = [a + b for a, b in zip(first, second, strict=True)]
    assert totals(client, game) == {"discard": first, "replace": second, "add": both}[choice]
    assert "moved on" not in words(two.page)


def test_points_go_to_the_next_player_only_when_that_is_asked_for(client, two_phones):
    game, one, two = two_phones()
    one.send("/entries", points="3")
    assert "Add as another for Ana Add it for Bo" in words(two.send("/entries", points="4"))
    two.send("/clash", add_for="Bo")
    assert totals(client, game) == [3, 4, 0]


def test_a_phone_knows_its_own_first_try(client, two_phones):
    game, phone, _ = two_phones("kerala")
    for _ in range(2):
        phone.send("/entries", reply_is_lost=True, **HAND)
    assert "Saved from this phone: Ana called" in words(phone.client.get(f"{phone.table}/poll?seen=0.1"))
    assert "From another phone" in words(client.get(f"{phone.table}/poll?seen=0.1"))
    retry = words(phone.send("/entries", **HAND | {"hand-2": "21"}))
    assert ("Your first try was saved" in retry, "Edit it" in retry, totals(client, game)) == (True, True, [0, 12, 20])
    phone.send("/clash", replace="1")
    assert totals(client, game) == [0, 12, 21]


def test_a_refusal_keeps_the_version_that_the_form_was_begun_at(client, two_phones):
    game, one, two = two_phones("kerala")
    one.send("/entries", **HAND)
    assert two.send("/entries", **HAND | {"hand-2": "many"}).status_code == 422
    two.send("/entries", **HAND)
    assert totals(client, game) == [0, 12, 20]


def test_a_reload_keeps_the_version_that_the_form_was_begun_at(client, two_phones):
    game, one, two = two_phones("kerala")
    two.type(**HAND)
    one.send("/entries", **HAND)
    assert "moved on since you began" in words(two.open())
    two.send("/entries", **HAND)
    assert totals(client, game) == [0, 12, 20]


def test_a_phones_own_adjustment_does_not_get_in_the_way_of_its_half_entered_hand(client, two_phones):
    game, phone, _ = two_phones("kerala")
    phone.type(**HAND)
    phone.open("/players")
    assert "moved on" not in words(phone.send("/adjust", player="Ana", points="2"))
    assert (phone.send("/entries", **HAND).status_code, totals(client, game)) == (200, [2, 12, 20])


@pytest.mark.parametrize("by_itself", [True, False])
def test_a_hand_that_was_begun_before_a_player_left_can_still_be_finished(client, two_phones, by_itself):
    game, phone, other = two_phones("kerala")
    phone.type(**{"hand-0": "5"})
    leaving = phone if by_itself else other
    leaving.open("/players")
    leaving.send("/leave", leaver="Cy")
    phone.open()
    phone.send("/entries", **{"caller": "Ana", "hand-0": "5", "hand-1": "12"})
    if not by_itself:
        phone.send("/clash", add="yes")
    assert totals(client, game) == [0, 12, 0]


def test_a_turn_overtaken_by_an_undo_stays_with_its_player(app, client):
    game = enter(client, start(client, players=PLAYERS), 3)
    one, two = Phone(app, game), Phone(app, game)
    one.send("/undo")
    assert "The last change was undone" in words(two.send("/entries", points="5"))
    two.send("/clash", add="yes")
    assert totals(client, game) == [0, 5, 0]


def test_the_api_still_answers_409_to_an_equal_entry(client):
    url = f"/api/v1/games/{start(client)['id']}/entries"
    assert [client.post(url, json={"points": 3, "version": 0}).status_code for _ in range(2)] == [200, 409]
