import pytest

from tests.browser.conftest import serving
from tests.browser.journeys import standard
from tests.browser.test_every_page import NARROW, faults_of
from tests.sixth_game.adding import app_with_snap
from threesomes.rules.games import GAMES


@pytest.mark.needs_server
@pytest.mark.slow
def test_a_new_games_pages_are_on_the_tour(new_phone, settings, monkeypatch):
    app = app_with_snap(settings, monkeypatch)
    monkeypatch.setattr(standard, "GAMES", {"snap": GAMES["snap"]})  # The others have their own tour.
    with serving(app) as site:
        phone = new_phone(width=NARROW, height=640, site=site)
        faults = {state: list(faults_of(phone)) for state in standard.every_game(phone)}
        phone.close()
    assert {"/new/snap", "/rules/snap", "snap table", "snap /history", "snap over"} <= faults.keys()
    assert not any(faults.values())
