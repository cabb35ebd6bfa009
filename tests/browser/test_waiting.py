"""The page's side of long polls, against a server that holds them."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import expect_totals
from tests.browser.conftest import HOST
from tests.servers import serving
from tests.webapp.tables import enter, start

pytestmark = pytest.mark.needs_server

OUT_OF_DATE = "The scores may be out of date."


def is_poll(request):
    return "prefer" in request.headers


def test_one_request_brings_a_turn_and_typing_is_left_alone(app, client, new_phone):
    game = start(client)
    with serving(app) as port:
        phone, asked = new_phone(site=f"http://{HOST}:{port}"), []
        with phone.expect_request(is_poll):
            phone.goto(f"/games/{game['id']}")
        phone.on("requestfinished", lambda request: "/static/" in request.url or asked.append(request))
        enter(client, game, 5)
        expect_totals(phone, 5, 0)
        assert [is_poll(request) for request in asked] == [True]

        phone.goto(f"/games/{game['id']}/history/1")
        field = phone.locator("input[name=points]")
        field.fill("12")
        enter(client, game, 3)
        expect_totals(phone, 5, 3)
        expect(field).to_have_value("12")
        phone.close()


def test_a_phone_comes_back_by_itself_after_a_restart(app, client, new_phone):
    game = start(client)
    with serving(app) as port:
        phone = new_phone(site=f"http://{HOST}:{port}")
        phone.goto(f"/games/{game['id']}")
    expect(phone.get_by_role("alert")).to_contain_text(OUT_OF_DATE)
    enter(client, game, 5)
    with serving(app, port=port):
        expect_totals(phone, 5, 0)
        expect(phone.get_by_text(OUT_OF_DATE)).to_be_hidden()
        phone.close()
