"""Review, on the page and in the API."""

from tests.webapp.pages import link, words
from tests.webapp.tables import start
from tests.webapp.turns import FIRST, SECOND, sit_down

AFTER_THE_WORST = "3H 6H 8H 9H KS KD 2C"


def test_the_api_reviews_each_turn_that_counts(client):
    phone = sit_down(client)
    phone.enter(cards=FIRST, claims=["3H 4D 5C"])
    phone.enter(cards=AFTER_THE_WORST)
    phone.enter(points=2)
    first, second, third = client.get(f"/api/v1/games/{phone.id}/review").json["turns"]
    assert first == {
        "entry": 1,
        "player": "Ana",
        "missed": 7,
        "scrap": ["4D", "5S", "5C"],
        "best": ["3H", "6H", "9H"],
        "given_away": 7.2545,
    }
    assert (second["missed"], second["scrap"], len(second["best"]), second["given_away"]) == (0, None, 3, None)
    assert third == {"entry": 3, "player": "Ana", "missed": None, "scrap": None, "best": None, "given_away": None}
    assert client.get(f"/api/v1/games/{start(client, kind='kerala')['id']}/review").status_code == 404


def test_the_costliest_turn_comes_first_with_the_best_scrap_beside_its_own(client):
    phone = sit_down(client)
    phone.enter(cards=FIRST, points=7)
    phone.enter(cards=SECOND, claims=[], scrap="8H KS 2C")
    phone.enter(end=True)
    assert link(phone.get(), "Review") == link(phone.get("/history"), "Review")
    page = words(phone.get("/threesomes/review"))
    assert "Ana Missed 1 Given away 0.0" in page
    assert page.index("Turn 2: Bo") < page.index("Best scrap") < page.index("Turn 1: Ana")
    assert page.count("Scrapped") == 1


def test_nobody_is_graded_unasked_and_with_advice_off_not_before_the_end(client):
    phone = sit_down(client, advice=False)
    phone.enter(cards=FIRST, points=1)
    phone.enter(cards=AFTER_THE_WORST)
    assert phone.get("/threesomes/review").status_code == 403
    phone.enter(end=True)
    for path in ("", "/history", "/history/1"):
        assert not any(word in words(phone.get(path)).lower() for word in ("best scrap", "spotted 1", "given away"))
    assert "Missed 7 Given away 7.3" in words(phone.get("/threesomes/review"))


def test_a_turn_is_tried_again_with_the_pack_as_it_then_was_and_the_game_is_left_alone(client):
    phone = sit_down(client, target=100)
    phone.enter(cards=FIRST)
    phone.enter(cards=AFTER_THE_WORST, claims=[], scrap="KS KD 2C")
    before, turn = phone.game, client.get(f"/api/v1/games/{phone.id}/review").json["turns"][1]
    assert "Find every threesome" in words(phone.post("review/2/begin"))
    phone.post("review/2", reveal="1")
    assert f"Gave away {turn['given_away']:.1f} points" in words(phone.post("review/2", scrap=turn["scrap"]))
    assert "The best scrap" in words(phone.post("review/2", scrap=turn["best"]))
    assert "Find every threesome" in words(phone.post("review/2/begin"))
    assert (phone.game, phone.get("/threesomes/review/9").status_code) == (before, 404)


def test_a_person_s_trend_follows_their_finished_games(client):
    for points in (2, 4, 7):
        phone = sit_down(client)
        phone.get()
        phone.enter(cards=FIRST, points=points)
        phone.enter(end=True)
    assert "over 3 games: from 6.0 to 1.0" in words(phone.get("/threesomes/review"))
