"""Playing whole games, as a browser that then has them in its list."""

import base64
import io
import json
import random
import re
from pathlib import Path

from tests.rules.random_play import random_change, random_game
from tests.webapp.tables import enter, start
from threesomes.rules.games import GAMES
from threesomes.webapp import storage
from threesomes.webapp.storage.games import new_id

RELEASE = Path(__file__).parents[2] / "releases" / "1.0"


def begin(client, players=("Ana", "Bo"), session=None, kind="threesomes"):
    client.get("/")  # It is given its cookie.
    game = start(client, kind, list(players), session)
    client.get(f"/games/{game['id']}")
    return game


def win(client, players=("Ana", "Bo"), session=None, kind="threesomes"):
    """A finished game, won by the first of the players."""
    game = begin(client, players, session, kind)
    if kind == "threesomes":
        return enter(client, game, 25)
    return enter(client, game, {"adjust": {"player": players[0], "points": 1}}, {"end": True})


def rename(client, game, player, name, **how):
    reply = client.post(f"/api/v1/games/{game['id']}/rename", json={"player": player, "name": name, **how})
    assert reply.status_code == 200, reply.json


def new_group(client, *games, name="Club"):
    group = client.post("/api/v1/groups", json={"name": name}).json
    for game in games:
        reply = client.patch(f"/api/v1/sessions/{game['session']}", json={"group": group["id"]})
        assert reply.status_code == 200, reply.json
    return group


def table(reply):
    """Standings from the API, as each person's games played and won."""
    assert reply.status_code == 200, reply.json
    return {standing["name"]: (standing["played"], standing["won"]) for standing in reply.json["standings"]}


def listed(client):
    return [session["id"] for session in client.get("/api/v1/sessions").json["sessions"]]


def upload(client, data):
    file = io.BytesIO(data if isinstance(data, bytes) else json.dumps(data).encode())
    return client.post("/sessions/import", data={"file": (file, "games.json")}, follow_redirects=True)


def ids_in(*replies):
    return {found for reply in replies for found in re.findall("[0-9a-f]{32}", f"{reply.text} {reply.location}")}


def art_set():
    """The set in release 1.0's export, under a new id."""
    return json.loads((RELEASE / "export.json").read_bytes())["art_sets"][0] | {"id": new_id()}


def damaged_art_set():
    return art_set() | {"pictures": [base64.b64encode(b"no picture").decode()] * 9}


def random_games(seed, changes):
    """A game of every kind, much corrected."""
    rng, games = random.Random(seed), []
    for kind in GAMES:
        game = random_game(rng, kind, new_id())
        for _ in range(changes):
            game = random_change(rng, game)
        games.append(game)
    return games


def store(app, games):
    """Keep games as a session, and give its id."""
    with app.app_context():
        return storage.session_store().of_game(storage.game_store().create(games).id).id
