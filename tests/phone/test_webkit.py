"""The engine of every iPhone, which has neither stack switching nor, on a plain host, shared memory."""

import pytest

from tests.phone.hosting import Host, built_site
from tests.phone.webkit import WebKit, mini_browser

pytestmark = pytest.mark.slow

IDLE = "html[data-started]:not([data-busy])"
SAMPLE_POINTS = "8"
START_GAME = """
    const body = JSON.stringify({ kind: "threesomes", players: ["Ana", "Bo"] });
    const game = await (await fetch("api/v1/games", { method: "POST", body })).json();
    await (await import(new URL("static/core/pages.js", location.href))).visit(`games/${game.id}`);
    return game.id;
"""
CHOOSE_PHOTO = """
    const files = new DataTransfer();
    const photo = await (await fetch("../static/sample.jpg")).blob();
    files.items.add(new File([photo], "cards.jpg", { type: photo.type }));
    const input = document.querySelector("input[data-photo]");
    input.files = files.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
"""
NEXT_PLAYER = """
    const button = [...document.querySelectorAll("button")].find((each) => each.textContent.trim() === "Next player");
    button.form.requestSubmit(button);
"""
TOTALS = "[...document.querySelectorAll('.scores .total')].map((total) => total.textContent.trim())"


def test_a_photo_is_read_and_its_turn_survives_a_restart_with_the_host_stopped(tmp_path):
    mini_browser()
    with Host(built_site()) as host, WebKit(tmp_path, host.url) as browser:
        browser.wait_for(IDLE)
        host.stop()
        assert browser.value("[typeof WebAssembly.Suspending, typeof SharedArrayBuffer]") == ["undefined"] * 2
        game = browser.run(START_GAME)
        browser.run(CHOOSE_PHOTO)
        browser.wait_for(f"{IDLE} .hero")
        browser.run(NEXT_PLAYER)
        browser.wait_for(f"{IDLE}:not(:has(.hero)) input[data-photo]")
        assert browser.value(TOTALS) == [SAMPLE_POINTS, "0"]

    with WebKit(tmp_path, f"{host.url}games/{game}") as browser:
        browser.wait_for(IDLE)
        assert browser.value(TOTALS) == [SAMPLE_POINTS, "0"]
        [turn] = browser.run(f"return (await (await fetch('../api/v1/games/{game}')).json()).entries")
        assert sorted(turn["cards"]) == ["3H", "4D", "5C", "5S", "6H", "8H", "9H"]
