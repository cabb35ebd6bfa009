import io
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.scenes import photo_of
from threesomes.webapp.photos import server_runner

HAND = "3H 4D 5C 5S 6H 8H 9H"


def recognise(client, data, **fields):
    return client.post("/api/v1/recognise", data={"photo": (io.BytesIO(data), "photo.jpg"), **fields})


def blank(form="JPEG"):
    file = io.BytesIO()
    Image.new("RGB", (96, 64), "green").save(file, form)
    return file.getvalue()


def test_recognise_names_each_card_once_and_says_where_it_is(client):
    reply = recognise(client, photo_of(HAND), expect="7").json
    assert sorted(seen["card"] for seen in reply["cards"]) == sorted(HAND.split())
    assert all(0 <= x < reply["width"] and 0 <= y < reply["height"] for seen in reply["cards"] for x, y in seen["at"])


@pytest.mark.parametrize(
    ("share", "expect", "sides"),
    [(1, "7", [768]), (0.4, "7", [768, 2000]), (1, "6", [768, 2000]), (1, "", [2000])],
    ids=["plain", "far", "another count", "no count"],
)
def test_a_large_photo_is_opened_in_detail_unless_a_small_copy_settles_it(client, monkeypatch, share, expect, sides):
    cards, table, file = Image.open(io.BytesIO(photo_of(HAND))), Image.new("RGB", (3200, 2400), "green"), io.BytesIO()
    table.paste(cards.resize((round(share * table.width), round(share * table.height))))
    table.save(file, "JPEG")
    opened, decode = [], server_runner.decode
    monkeypatch.setattr(server_runner, "decode", lambda data, side: opened.append(side) or decode(data, side))
    reply = recognise(client, file.getvalue(), expect=expect).json
    assert opened == sides
    assert sorted(seen["card"] for seen in reply["cards"]) == sorted(HAND.split())
    assert max(x for seen in reply["cards"] for x, _ in seen["at"]) > share * table.width * 0.7


def test_a_card_that_was_ruled_out_is_reported_as_a_conflict(client):
    reply = recognise(client, photo_of(HAND), possible="3H 4D 5C 5S 6H 8H KS").json
    assert [seen["card"] for seen in reply["cards"] if seen["conflict"]] == ["9H"]


def test_expect_never_invents_a_card(client):
    reply = recognise(client, blank(), expect="7")
    assert (reply.status_code, reply.json["cards"]) == (200, [])


@pytest.mark.parametrize(
    ("data", "fields", "cause"),
    [
        (b"", {}, "empty"),
        (b"not a photo", {}, "not a JPEG"),
        (blank(), {"expect": "many"}, "expect"),
        (blank(), {"expect": "-1"}, "expect"),
        (blank(), {"possible": "ZZ"}, "ZZ"),
    ],
    ids=["empty", "text", "expect a word", "expect too few", "possible"],
)
def test_recognise_names_what_is_wrong(client, data, fields, cause):
    reply = recognise(client, data, **fields)
    assert reply.status_code == 400
    assert cause.lower() in reply.json["error"].lower()


def test_recognise_asks_for_the_photo(client):
    assert '"photo"' in client.post("/api/v1/recognise").json["error"]


@pytest.mark.slow
def test_a_damaged_photo_is_read_or_refused(client):
    @settings(derandomize=True, deadline=None, max_examples=40, database=None)
    @given(st.sampled_from(["JPEG", "PNG", "WEBP"]), st.integers(0, 700), st.binary(max_size=8), st.booleans())
    def check(form, at, junk, cut):
        whole = blank(form)
        at %= len(whole)
        damaged = whole[:at] + junk + (b"" if cut else whole[at + len(junk) :])
        assert recognise(client, damaged).status_code in (200, 400)

    check()


def test_a_photo_that_waits_too_long_is_told_to_try_again_while_scoring_goes_on(app, client, monkeypatch):
    monkeypatch.setattr(server_runner, "LONGEST_WAIT", 0.01)
    with app.extensions["photos"].slot():
        busy = recognise(client, blank())
        scored = client.post("/api/v1/threesomes/analyse", json={"cards": HAND})
    assert (busy.status_code, busy.headers["Retry-After"], scored.status_code) == (429, "2", 200)
    assert "busy" in busy.json["error"]
    assert recognise(client, blank()).status_code == 200


def test_a_flood_of_photos_takes_half_of_the_threads_at_most(app, settings):
    statuses, answered = [], threading.Semaphore(0)

    def send():
        statuses.append(recognise(app.test_client(), blank()).status_code)
        answered.release()

    waiting = settings.threads // 2 - 1
    senders = [threading.Thread(target=send) for _ in range(waiting + 5)]
    with app.extensions["photos"].slot():
        for sender in senders:
            sender.start()
        assert all(answered.acquire(timeout=5) for _ in range(5))
    for sender in senders:
        sender.join()
    assert statuses == [429] * 5 + [200] * waiting


@pytest.mark.parametrize("cards", [HAND.split(), "3h - 4d,5c 5♠️6h8h 9H"])
def test_analyse_gives_the_known_values(client, cards):
    reply = client.post("/api/v1/threesomes/analyse", json={"cards": cards}).json
    assert (reply["points"], len(reply["threesomes"]), len(reply["scraps"])) == (8, 8, 35)
    assert reply["scraps"][0] == {"cards": ["3H", "6H", "9H"], "expected": 2.1197}


def test_analyse_passes_on_what_the_next_player_needs(client):
    reply = client.post("/api/v1/threesomes/analyse", json={"cards": HAND, "scrapped": ["AS"], "needs": 3}).json
    assert 0 < reply["scraps"][0]["chance"] < reply["scraps"][-1]["chance"]


def test_healthz_is_200_once_the_database_and_the_models_answer(client):
    assert client.get("/healthz").status_code == 200


def test_healthz_says_when_the_database_does_not_answer(app, client, monkeypatch):
    def gone():
        raise OSError

    monkeypatch.setattr(app.extensions["database"], "ping", gone)
    reply = client.get("/healthz")
    assert reply.status_code == 503
    assert reply.json == {"error": "The database does not answer.", "code": "unavailable", "values": {}}
