"""Keeps what this release writes and offers, for later ones to be held to: `python -m tests.releases.make 1.0`.

Run it once for each release. The folders of earlier releases are never changed.
"""

import base64
import json
import random
import sys
from pathlib import Path

import cv2
import numpy as np

from tests.releases import surface
from tests.rules.random_play import NAMES, START, random_change, random_game, random_move
from threesomes.rules.engine import Game
from threesomes.rules.games import GAMES
from threesomes.webapp import storage
from threesomes.webapp.app import create_app
from threesomes.webapp.games.threed.artsets import exports
from threesomes.webapp.http.identity import browser_id
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage.art_sets import store_set
from threesomes.webapp.storage.games import new_id

COOKIE = ("threesomes_browser", "a" * 43)
"""The browser that the club is listed for."""


def art_set():
    """Nine plain colours, which keep the files small."""
    pictures = [np.full((70, 150, 3), (28 * number, 200, 255 - 28 * number), np.uint8) for number in range(9)]
    encoded = [base64.b64encode(cv2.imencode(".jpg", picture)[1]).decode() for picture in pictures]
    whole = exports.checked({"id": new_id(), "name": "Nine colours", "kind": "printed", "pictures": encoded})
    with storage.database().writing() as connection:
        store_set(connection, whole, browser_id())
    return whole.id


def games(set_id):
    """Of each kind a much corrected game and a finished one; and Threed in both ways, with an art set."""
    rng = random.Random(1)
    for kind in GAMES:
        corrected, finished = random_game(rng, kind, new_id()), random_game(rng, kind, new_id())
        for _ in range(40):
            corrected = random_change(rng, corrected)
        while not finished.finished:
            finished = random_move(rng, finished)
        yield from (corrected, finished)
    for way in ("light", "refereed"):
        game = Game.new(GAMES["threed"], NAMES[:3], {"way": way, "stalemate": "draw"}, at=START, id=new_id())
        game = game.add(game.write(random_move(rng, game).rows[0].entry) | {"art_set": set_id}, START)
        while not game.finished and not (way == "light" and game.version > 6 and game.state.step == "trick"):
            game = random_move(rng, game)
        yield game if game.finished else game.add({"draw": True}, START)


def record_what_is_offered(folder, app):
    offered = {
        "flags": surface.flags(),
        "openapi": app.test_client().get("/api/v1/openapi.json").json,
    }
    for name, value in offered.items():
        (folder / f"{name}.json").write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def hold_a_club_evening(client):
    """A named session of two games, in a group that has merged two spellings, all listed for the client's browser."""
    game = {"session": None}
    for winner in ("Ana", "Anna"):
        new = {"kind": "threesomes", "players": [winner, "Bo"], "session": game["session"]}
        game = client.post("/api/v1/games", json=new).json
        client.post(f"/api/v1/games/{game['id']}/entries", json={"points": 25})
    group = client.post("/api/v1/groups", json={"name": "Tuesday club"}).json
    client.post(f"/api/v1/sessions/{game['session']}/join")
    client.patch(f"/api/v1/sessions/{game['session']}", json={"name": "First night", "group": group["id"]})
    client.post(f"/api/v1/groups/{group['id']}/merge", json={"spelling": "Anna", "person": "Ana"})


def main(release):
    folder = Path(__file__).with_name(release)
    folder.mkdir()
    app = create_app(Settings(data_dir=folder, secret_key="given, so that none is stored in the file"))
    with app.test_request_context():
        stored = list(games(art_set()))
        session = storage.session_store().of_game(storage.game_store().create(stored).id)
    client = app.test_client()
    client.set_cookie(*COOKIE)
    (folder / "export.json").write_bytes(client.get(f"/api/v1/sessions/{session.id}/export.json").data)
    replies = [json.dumps(client.get(f"/api/v1/games/{game.id}").json, ensure_ascii=False) for game in stored]
    (folder / "games.jsonl").write_text("\n".join(replies) + "\n", encoding="utf-8")
    hold_a_club_evening(client)
    (folder / "collection.json").write_bytes(client.get("/api/v1/collection").data)
    record_what_is_offered(folder, app)


if __name__ == "__main__":
    main(sys.argv[1])
