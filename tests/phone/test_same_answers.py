"""The phone answers as a server does: its Python has 32 bits, and the browser stands in for OpenCV and onnxruntime."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image

from tests.phone.games import Game
from tests.phone.handsets import call
from tests.scenes import photo_of
from threesomes.vision.evaluation import labelled_photos

pytestmark = pytest.mark.slow

PHOTOS = Path(__file__).resolve().parents[3] / "shared" / "photos"
EXPORT = Path(__file__).parents[1] / "releases" / "1.0" / "export.json"
HAND = "3H 4D 5C 5S 6H 8H 9H"
GRID = [["A1", "B2", None, "C3"], ["D1", "E2", "F3", "G1"], ["H2", "I3", "A2", "B3"], ["C1", "D2", "E3", "F1"]]
GET = """async (address) => {
    const reply = await fetch(address);
    return [reply.status, reply.headers.get("Content-Type"), (await reply.blob()).size];
}"""


def names(reading, *, sure_only=False):
    return sorted(seen["card"] for seen in reading["cards"] if seen["sure"] or not sure_only)


def on_server(client, photo, **fields):
    return client.post("/api/v1/recognise", data={"photo": (io.BytesIO(photo), "photo.jpg"), **fields}).json


def rounded(reply):
    return json.loads(json.dumps(reply), parse_float=lambda number: round(float(number), 4))


@pytest.mark.parametrize(
    ("address", "body"),
    [
        ("threesomes/analyse", {"cards": HAND, "needs": 5}),
        ("threesomes/analyse", {"cards": HAND, "needs": 9, "pack_left": 0}),
        ("threesomes/analyse", {"cards": "3H 3H"}),
        ("threed/advise", {"grid": GRID, "moves": 6, "pile_top": "G2", "own": ["H1"], "opponents": [["I1"]]}),
        ("games", {"kind": "chess", "players": ["Çelik"]}),
        ("games/nothing", None),
        ("openapi.json", None),
    ],
)
def test_the_api_gives_the_same_reply(page, client, address, body):
    served = client.post(f"/api/v1/{address}", json=body) if body else client.get(f"/api/v1/{address}")
    status, reply = call(page, f"api/v1/{address}", body)
    if address == "openapi.json":
        assert (status, reply["paths"]) == (200, served.json["paths"])
    else:
        assert (status, rounded(reply)) == (served.status_code, rounded(served.json))


def test_exports_go_both_ways(offline, page, client):
    def results(session):
        return [(game["players"], game["totals"], game["winners"]) for game in session["games"]]

    there = client.post("/api/v1/sessions", data=EXPORT.read_bytes()).json
    status, here = call(page, "api/v1/sessions", client.get(f"/api/v1/sessions/{there['id']}/export.json").json)
    assert (status, results(here)) == (201, results(there))
    _, exported = call(page, f"api/v1/sessions/{here['id']}/export.json")
    assert results(client.post("/api/v1/sessions", json=exported).json) == results(there)


def test_a_photo_is_turned_upright_and_its_cards_are_placed_in_its_own_pixels(page, client):
    upright, file = Image.open(io.BytesIO(photo_of(HAND))), io.BytesIO()
    large = upright.resize((4400, 4400 * upright.height // upright.width))
    exif = Image.Exif()
    exif[0x0112] = 6
    large.transpose(Image.Transpose.ROTATE_90).save(file, "JPEG", exif=exif)
    here, there = call(page, "api/v1/recognise", photo=file.getvalue())[1], on_server(client, file.getvalue())
    assert (here["width"], here["height"], names(here)) == (*large.size, sorted(HAND.split()))
    places = {seen["card"]: seen["at"] for seen in there["cards"]}
    for seen in here["cards"]:
        assert any(seen["at"][0] == pytest.approx(place, abs=10) for place in places[seen["card"]])


def test_a_file_that_is_no_photo_is_refused_with_advice(page):
    status, reply = call(page, "api/v1/recognise", photo=b"not a picture")
    assert (status, "Take a photo instead" in reply["error"]) == (400, True)


def test_a_score_does_not_wait_for_a_photo(offline, page):
    game = Game(page, offline[1])
    # The check at a first start lets the pictures worker go, and a photo starts it again.
    page.wait_for_function("() => Object.keys(localStorage).some((key) => key.endsWith('reads rightly'))")
    call(page, "api/v1/recognise", photo=photo_of("3H"))
    pictures = page.workers[-1]
    pictures.evaluate("""() => {
        const decode = createImageBitmap;
        self.createImageBitmap = (...given) => new Promise((resolve) => {
            self.goOn = () => resolve((self.createImageBitmap = decode)(...given));
            console.log("decoding");
        });
    }""")
    with page.expect_console_message(lambda message: message.text == "decoding"):
        page.evaluate("() => { window.sample = fetch('hand/sample', {method: 'POST'}).then(reply => reply.text()); }")
    assert game.score(page, 4) == 200
    pictures.evaluate("goOn()")
    assert "three of hearts" in page.evaluate("sample")


def test_the_built_in_art_and_its_sheets_are_stored(page, client):
    for address in ("sets/built-in/cards/A1.jpg", "sets/built-in/cards.pdf?paper=Letter"):
        served = client.get(f"/{address}")
        assert page.evaluate(GET, address) == [200, served.content_type, pytest.approx(len(served.data), rel=0.01)]


@pytest.mark.skipif(not PHOTOS.is_dir(), reason="the real photos, ../shared/photos, are not here")
@pytest.mark.slow
def test_real_photos_give_the_servers_cards_and_no_sure_card_is_wrong(page, client):
    different, sure_and_wrong = [], []
    for number, labelled in enumerate(labelled_photos(PHOTOS)):
        photo, fields = labelled.path.read_bytes(), {"expect": str(len(labelled.cards))} if number % 2 else {}
        _, here = call(page, "api/v1/recognise", fields, photo=photo)
        if names(here) != names(on_server(client, photo, **fields)):
            different.append(labelled.path)
        sure_and_wrong += [card for card in names(here, sure_only=True) if card not in map(str, labelled.cards)]
    print("Read differently:", different)
    assert len(different) <= 1
    assert sure_and_wrong == []


@pytest.mark.skipif(not PHOTOS.is_dir(), reason="the photos of Threed, in ../shared, are not here")
def test_the_composed_photos_of_threed_are_right(page):
    for photo in sorted(PHOTOS.with_name("threed").glob("*.jpg")):
        _, seen = call(page, "api/v1/threed/read", {"art_set": "built-in"}, photo=photo.read_bytes())
        truth = json.loads(photo.with_suffix(".json").read_text())
        assert (seen["grid"], seen["unsure"], len(seen["table"])) == (truth["grid"], [], len(truth["table"]))
        assert all(laid | {"sure": True} in seen["table"] for laid in truth["table"])
        assert sorted(one["card"] for one in seen["beside"]) == sorted(truth["beside"])
