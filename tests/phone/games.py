"""Games that a script plays through the static site's API."""

from tests.phone.handsets import call


class Game:
    """A game of Threesomes between Ana and Bo, too long for any test to finish."""

    def __init__(self, page, url):
        setup = {"kind": "threesomes", "players": ["Ana", "Bo"], "options": {"target": 500}}
        status, game = call(page, f"{url}api/v1/games", setup)
        assert status == 201, game
        self.api, self.table, self.session = (
            f"{url}api/v1/games/{game['id']}",
            f"{url}games/{game['id']}",
            game["session"],
        )

    def score(self, page, points):
        """The status of the reply."""
        return call(page, f"{self.api}/entries", {"points": points})[0]

    def points(self, page):
        status, game = call(page, self.api)
        assert status == 200, game
        return [entry["points"] for entry in game["entries"]]


def type_points(page, points):
    """Fill in a turn on its table page, all but the last tap, which is returned."""
    if not page.locator("input[name=points]").is_visible():
        page.get_by_text("Just the points").click()
    page.locator("input[name=points]").fill(str(points))
    return page.get_by_role("button", name="Add", exact=True)
