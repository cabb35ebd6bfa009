import sys

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.servers import Server

pytestmark = [pytest.mark.needs_server, pytest.mark.skipif(sys.platform == "win32", reason="It kills a process group")]


@pytest.mark.slow
def test_a_phone_goes_on_over_https_as_the_same_person(new_phone, tmp_path):
    with Server(tmp_path, workers=1, https_port=0) as server:
        phone = new_phone(site=f"http://{HOST}:{server.port}", ignore_https_errors=True)
        _, game = server.call("/games", {"kind": "threesomes", "players": ["Ana", "Bo"]})
        phone.goto(f"/games/{game['id']}")
        phone.goto("/https?next=/")
        assert not phone.evaluate("isSecureContext")
        phone.get_by_role("link", name="Continue").click()
        phone.wait_for_url(f"https://{HOST}:{server.https_port}/")
        assert phone.evaluate("isSecureContext")
        expect(phone.locator(f'a[href$="/games/{game["id"]}"]').first).to_be_visible()
        phone.close()
