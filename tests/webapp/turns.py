"""A browser without scripts at a game of Threesomes."""

import io
import re

from tests.scenes import photo_of
from tests.webapp.pages import hidden_fields, words
from tests.webapp.tables import start

FIRST = "3H 4D 5C 5S 6H 8H 9H"
SECOND = "4D 5C 5S 8H KS KD 2C"


class Phone:
    """One browser at a game of Threesomes."""

    def __init__(self, client, game_id):
        self.client, self.id = client, game_id

    def get(self, path=""):
        return self.client.get(f"/games/{self.id}{path}", follow_redirects=True)

    def post(self, path, **form):
        return self.client.post(f"/games/{self.id}/threesomes/{path}", data=form, follow_redirects=True)

    def photograph(self, cards):
        return self.post("photo", photo=(io.BytesIO(photo_of(cards)), "photo.jpg"))

    def confirm(self, page):
        return self.post("turn", **hidden_fields(page, "/threesomes/turn"))

    def play(self, cards):
        return self.confirm(self.post("cards?all=1", cards=cards))

    def tap(self, page, action, **more):
        """Send the page's form whose address ends in this way."""
        data = hidden_fields(page, action) | more
        return self.client.post(f"/games/{self.id}{action}", data=data, follow_redirects=True)

    def enter(self, **entry):
        assert self.client.post(f"/api/v1/games/{self.id}/entries", json=entry).status_code == 200

    def claim(self, cards):
        return words(self.post("turn/step", claim=cards.split()))

    @property
    def game(self):
        return self.client.get(f"/api/v1/games/{self.id}").json

    @property
    def scores(self):
        """Each turn's player and points."""
        return [turn for entry in self.game["entries"] for turn in entry["scored"].items()]


def sit_down(client, **options):
    return Phone(client, start(client, **options)["id"])


def marked(page, mark):
    """The names of the large cards that carry a mark, such as "scrap"."""
    return re.findall(rf'<(?:a|span|label) class="{mark}"[ >].*?aria-label="([^"]*)"', page.text, re.S)
