"""Flight mode: the host is gone, and the browser has been closed since."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import expect_totals, send_photo
from tests.browser.short_games.playing import GAMES, play_to_the_end
from tests.browser.tour import HAND, Table
from tests.phone.handsets import call, visit
from tests.scenes import photo_of


@pytest.mark.slow
def test_each_game_is_played_to_its_end_and_found_after_another_restart(host, handset):
    handset.open(host.url)
    host.stop()
    handset.close()

    handset.tab().context.set_offline(True)
    page, played = handset.open(host.url), {}
    page.goto = lambda path: visit(page, host.url + path.removeprefix("/"))
    for kind, game in GAMES.items():
        play_to_the_end(kind, page)
        played[page.url] = game.winner, game.hands[-1].totals
    Table(page, "threesomes", ["Ana", "Bo"], target=8)
    send_photo(page, photo_of(HAND))
    assert page.locator("main img, main image").count() > 0
    page.locator("main .actions button.primary").click()
    expect(page.get_by_role("heading", name="Ana wins")).to_be_visible()
    played[page.url] = "Ana", [8, 0]
    handset.close()

    page = handset.open(host.url)
    expect(visit(page, "sessions").locator("main a[href*='/sessions/']:has(bdi)")).to_have_count(len(played))
    for table, (winner, totals) in played.items():
        expect(visit(page, table).get_by_role("heading", name=f"{winner} wins")).to_be_visible()
        expect_totals(page, *totals)
    assert call(page, f"{host.url}healthz") == (200, {"status": "ok"})
