import io
import re
import time

import numpy as np
import pytest
from PIL import Image

from tests.artscenes import bare_pictures, pictures_photo, table_photo
from threesomes.rules.errors import RuleError
from threesomes.rules.threed.art import Grid
from threesomes.vision.photo import decode, encode_jpeg
from threesomes.vision.threed.drawing.faces import as_printed
from threesomes.webapp.app import create_app
from threesomes.webapp.games.threed.artsets import exports, finished
from threesomes.webapp.http.home import PHONE
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.storage import art_sets, database

LEARN, PRINT = "/sets/new/learnt", "/sets/new/printed"
GRID = Grid.parse("A1 B2 C3 D1 / E1 __ F2 G3 / H1 H2 I3 A3 / B1 C2 D2 E3")


@pytest.fixture(autouse=True)
def small_prints(monkeypatch):
    monkeypatch.setattr("threesomes.webapp.games.threed.artsets.pictures.PRINT_HEIGHT", 264)


def own_picture(number):
    """A player's picture: one of ours, mirrored."""
    return encode_jpeg(bare_pictures()[number][:, ::-1], 85)


def send(client, bench, *photos, **query):
    files = [(io.BytesIO(photo), "photo.jpg") for photo in photos]
    return client.post(f"{bench}/photos", data={"photo": files}, query_string=query, follow_redirects=True).text


def pictures(client, bench):
    return re.findall(rf"{bench}/(\w+)\.jpg", client.get(bench).text)


def pixels(client, bench, picture):
    return decode(client.get(f"{bench}/{picture}.jpg").data).pixels.astype(int)


def change(client, picture, **button):
    assert client.post(f"{PRINT}/pictures", query_string={"picture": picture}, data=button).status_code == 303


def read(client, set_id, photo):
    return client.post("/api/v1/threed/read", data={"art_set": set_id, "photo": (io.BytesIO(photo), "t.jpg")}).json


def stored_picture(set_id, number):
    return decode(finished.jpeg(set_id, number)).pixels.astype(int)


def make_set(client, name="Holiday"):
    send(client, PRINT, *map(own_picture, range(9)))
    return client.post(PRINT, data={"name": name}).location.rpartition("/")[2]


def test_a_half_learnt_set_outlasts_a_restart_and_is_private(client, settings):
    assert "Added 3 pictures" in send(client, LEARN, pictures_photo((2, 0, 7), 2))
    later, stranger = (create_app(settings).test_client() for _ in range(2))
    later.set_cookie("threesomes_browser", client.get_cookie("threesomes_browser").value)
    assert len(pictures(later, LEARN)) == 3
    assert "3 of 9" in later.get("/sets").text
    assert stranger.get(f"{LEARN}/{pictures(later, LEARN)[0]}.jpg").status_code == 404
    assert stranger.get(f"{LEARN}/photo").status_code == 404


def test_an_abandoned_set_is_cleared_away(app, client, monkeypatch):
    send(client, PRINT, own_picture(0))
    later = time.time() + art_sets.UNFINISHED_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    send(app.test_client(), PRINT, own_picture(1))
    assert not pictures(client, PRINT)


def test_a_bad_photo_is_named_and_stops_no_other(client):
    page = send(client, PRINT, b"not a photo", own_picture(0), encode_jpeg(np.zeros((40, 40, 3), np.uint8), 80), b"")
    assert "Photo 1: That file cannot be opened" in page
    assert "Photo 3: That picture is only 40 by 40 pixels" in page
    assert "Photo 4: That file cannot be opened" in page
    assert "by hand" not in page
    assert len(pictures(client, PRINT)) == 1
    assert "No photo came" in send(client, PRINT)


def test_a_picture_counts_once_and_a_tenth_is_left_out(client):
    send(client, PRINT, *map(own_picture, range(8)))
    page = send(client, PRINT, own_picture(3), own_picture(8), encode_jpeg(bare_pictures()[1], 85))
    assert "that the set already has were left out" in page
    assert "The set has its nine" in page
    assert len(pictures(client, PRINT)) == 9


def test_pictures_are_moved_turned_replaced_and_removed_and_a_repeat_changes_nothing(client):
    send(client, PRINT, *map(own_picture, range(3)))
    first, second, third = pictures(client, PRINT)
    upright = pixels(client, PRINT, first)
    for _ in range(2):
        change(client, third, place="1")
        change(client, first, turn="one")
    turned, *rest = pictures(client, PRINT)
    assert rest == [third, second]
    assert np.abs(pixels(client, PRINT, turned)[::-1, ::-1] - upright).mean() < 5

    send(client, PRINT, own_picture(5), replace=third)
    for _ in range(2):
        change(client, turned, remove="one")
    replacement, last = pictures(client, PRINT)
    assert (replacement != third, last) == (True, second)
    change(client, "", clear="all")
    assert not pictures(client, PRINT)


def test_a_retake_must_show_one_picture(client):
    send(client, LEARN, pictures_photo((4,), 1))
    before = pictures(client, LEARN)
    assert "photograph it alone" in send(client, LEARN, pictures_photo((2, 0, 7), 2), replace=before[0])
    assert pictures(client, LEARN) == before


def test_a_missed_picture_is_marked_by_its_corners(client):
    assert "no longer kept" in client.get(f"{LEARN}/corners", follow_redirects=True).text
    assert "No finished picture" in send(client, LEARN, encode_jpeg(np.full((400, 800, 3), 140, np.uint8), 80))
    corners = {"x0": 100, "y0": 100, "x1": 900, "y1": 100, "x2": 900, "y2": 800, "x3": 100, "y3": 800}
    for fault, advice in (({"x1": 100}, "do not make the shape"), ({"y2": "low"}, "must be a whole number")):
        refused = client.post(f"{LEARN}/corners", data=corners | fault)
        assert (refused.status_code, advice in refused.text) == (422, True)
    assert "Added 1 picture" in client.post(f"{LEARN}/corners", data=corners, follow_redirects=True).text


def test_no_metadata_of_a_photo_is_kept(client, settings):
    exif, photo = Image.Exif(), io.BytesIO()
    exif[0x010E] = "12 Secret Street"
    Image.open(io.BytesIO(pictures_photo((4,), 1))).save(photo, "JPEG", exif=exif, quality=90)
    assert "Added 1 picture" in send(client, LEARN, photo.getvalue())
    assert not any(b"Secret Street" in file.read_bytes() for file in settings.data_dir.rglob("*") if file.is_file())


def test_a_set_needs_nine_pictures_and_a_name(client):
    send(client, PRINT, *map(own_picture, range(7)))
    assert "Add 2 more pictures" in client.post(PRINT, data={"name": "Holiday"}).text
    send(client, PRINT, *map(own_picture, (7, 8)))
    refused = client.post(PRINT, data={"name": " \x00 "})
    assert (refused.status_code, "cannot be empty" in refused.text) == (422, True)
    assert len(pictures(client, PRINT)) == 9


def test_a_set_is_listed_and_changed_by_its_maker_but_used_by_anyone_with_its_id(app, client):
    set_id, guest = make_set(client, "<b>Ours</b>"), app.test_client()
    assert "&lt;b&gt;Ours" in client.get("/sets").text
    assert "Ours" not in guest.get("/sets").text
    assert guest.get(f"/sets/{set_id}/cards/B2.jpg").mimetype == "image/jpeg"
    assert guest.get(f"/sets/{set_id}/cards.pdf?paper=Letter").data.startswith(b"%PDF")
    assert [guest.post(f"/sets/{set_id}/{change}").status_code for change in ("name", "delete")] == [403, 403]

    assert client.post(f"/sets/{set_id}/name", data={"name": "x" * 41}).status_code == 422
    assert "Dogs" in client.post(f"/sets/{set_id}/name", data={"name": "Dogs"}, follow_redirects=True).text
    client.post(f"/sets/{set_id}/delete")
    assert guest.get(f"/sets/{set_id}/cards/B2.jpg").status_code == 404
    assert "only with an art set" in read(client, set_id, own_picture(0))["error"]


def test_a_set_printed_from_a_players_pictures_needs_no_learning(client):
    set_id = make_set(client)
    cards = [as_printed(decode(own_picture(number)).pixels, letter) for number, letter in enumerate("ABCDEFGHI")]
    assert read(client, set_id, table_photo(GRID, pictures=cards))["grid"] == GRID.to_rows()


def test_a_set_is_restored_from_its_export_under_the_same_id(app, client):
    set_id = make_set(client)
    with app.test_request_context(
        headers={"Cookie": f"threesomes_browser={client.get_cookie('threesomes_browser').value}"}
    ):
        exported, before = exports.ArtSets().export(set_id), stored_picture(set_id, 4)
        assert exports.ArtSets().export(finished.BUILT_IN) is None
        client.post(f"/sets/{set_id}/delete")
        for fault in ({"pictures": ["!"] * 9}, {"pictures": [3] * 9}, {"pictures": []}, {"kind": []}, {"id": "1"}):
            with pytest.raises(RuleError, match="damaged"):
                exports.checked(exported | fault)
        for whole in (exports.checked(exported), exports.checked(exported)):
            with database().writing() as connection:
                art_sets.store_set(connection, whole, browser_id())
        assert [choice.name for choice in finished.choices()] == ["Built-in set", "Holiday"]
        assert np.abs(stored_picture(set_id, 4) - before).mean() < 3


@pytest.mark.parametrize(("limit", "advice"), [("MAX_SETS_A_BROWSER", "can keep 1"), ("MAX_SETS", "no room")])
def test_the_limits_on_sets_are_explained(client, monkeypatch, limit, advice):
    monkeypatch.setattr(art_sets, limit, 1)
    make_set(client)
    assert advice in send(client, PRINT, own_picture(0))


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("nothing", 404),
        ("%00", 404),
        ("built-in/cards/Z9.jpg", 404),
        ("built-in/cards.pdf?paper=A0", 400),
        ("print", 200),
    ],
)
def test_addresses(client, path, status):
    assert client.get(f"/sets/{path}").status_code == status


def test_the_way_back_leads_only_to_our_own_pages(client):
    assert client.post("/sets/built-in/use?next=/games/1%3Fx%3D2%26set%3Dold").location == "/games/1?x=2&set=built-in"
    assert client.post("/sets/built-in/use?next=//example.com").location == "/new/threed"
    assert "next=/games/1" in client.get("/sets?next=/games/1").text
    assert "example.com" not in client.get("/sets/print?next=//example.com").text


@pytest.mark.parametrize(("set_id", "with_art"), [("built-in", True), (None, False), ("0" * 32, False)])
def test_a_card_shows_its_sets_art_or_else_its_symbol(app, set_id, with_art):
    with app.test_request_context():
        card = app.jinja_env.get_template("threed/artsets/macros.html").module.art_card("B2", set_id)
    assert 'aria-label="moon 2"' in card
    assert ("<img" in card) == with_art


def test_a_picture_cannot_replace_another_when_the_set_has_it_already(client):
    page = send(client, PRINT, own_picture(0), own_picture(1))
    second = re.findall(r"replace=(\w{32})", page)[-1]
    photo = {"photo": (io.BytesIO(own_picture(0)), "again.jpg")}
    assert "has that already" in client.post(f"{PRINT}/photos?replace={second}", data=photo, follow_redirects=True).text


def test_a_panorama_that_the_phone_has_shrunk_is_refused_for_its_shape(client):
    page = send(client, PRINT, encode_jpeg(np.full((220, 2400, 3), 90, np.uint8), 80))
    assert ("too long and thin" in page, "2400" in page.partition("too long")[0][-200:]) == (True, False)


def test_a_phone_alone_imports_a_set_and_shows_its_cards(app, client):
    set_id = make_set(client)
    app.config["HOME"] = PHONE
    with app.test_request_context():
        exported = exports.ArtSets().export(set_id)
        assert list(exports.checked(exported).jpegs) == list(finished.store().jpegs(set_id).values())
    assert client.get(f"/sets/{set_id}/cards/B2.jpg").mimetype == "image/jpeg"
    assert "needs the app on a computer" in client.get(f"/sets/{set_id}/cards.pdf").text
