"""Watch the table in the static site, with its host stopped and a film as Chromium's camera."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import tap
from tests.phone.handsets import Handset, call, started
from tests.phone.hosting import Host, built_site
from tests.watching.films import LISTEN, film_a_game, frame_of, news

pytestmark = pytest.mark.slow

FILM_MS = 180_000


def test_a_game_is_played_to_its_win_with_no_tap_and_no_network(playwright, tmp_path):
    film = tmp_path / "film.mjpeg"
    # A film waits for nobody, so it leaves time for a busy machine.
    target, sayings = film_a_game(film, pause=10, lead_in=8)
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    with (
        Host(built_site()) as host,
        Handset(playwright, tmp_path / "profile", flags, permissions=["camera"]) as handset,
    ):
        page = handset.open(host.url)
        assert call(page, f"{host.url}healthz")[0] == 200
        host.stop()
        new_game = {"kind": "threesomes", "players": ["Ann", "Bo"], "starter": "Ann", "options": {"target": target}}
        game = call(page, f"{host.url}api/v1/games", new_game)[1]
        page.add_init_script(LISTEN)
        page.goto(f"{host.url}games/{game['id']}")
        # The networks load with the first picture.
        assert call(started(page), f"{host.url}api/v1/recognise", photo=frame_of("AS"))[0] == 200
        tap(page, "Watch the table")

        expect(page.get_by_role("heading", name="Ann wins!")).to_be_visible(timeout=FILM_MS)
        assert news(page) == sayings
        assert handset.faults == []
