"""What a script or a plain browser does at a table, through Flask's test client."""

import html
import re


def start(client, kind="threesomes", players=("Ana", "Bo"), session=None, **options):
    body = {"kind": kind, "players": players, "options": options, "session": session}
    reply = client.post("/api/v1/games", json=body)
    assert reply.status_code == 201, reply.json
    return reply.json


def enter(client, game, *entries):
    """Add entries, each a bare number of points or an object, and return the game."""
    for entry in entries:
        body = {"points": entry} if isinstance(entry, int) else entry
        reply = client.post(f"/api/v1/games/{game['id']}/entries", json=body)
        assert reply.status_code == 200, reply.json
    return fetch(client, game)


def fetch(client, game):
    return client.get(f"/api/v1/games/{game['id']}").json


def words(reply):
    """A page as it reads."""
    text = re.sub(r"</?bdi>", "", reply.text)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", text)).split())


def hidden(reply, name):
    """The value of a page's first hidden field of this name."""
    return html.unescape(re.search(rf'type="hidden" name="{name}" value="([^"]*)"', reply.text)[1])
