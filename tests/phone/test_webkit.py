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
ENTER_POINTS = """
    const input = document.querySelector("input[name=points]");
    input.value = "3";
    input.form.requestSubmit(input.form.querySelector("button:not([type=button])"));
"""
WARMED_UP = """
    const isDone = () => Object.keys(localStorage).some((key) => key.endsWith("reads rightly"));
    while (!isDone()) await new Promise((resolve) => setTimeout(resolve, 100));
"""
PICTURES_SHOW = """
    const pictures = [...document.querySelectorAll("main img, main image")];
    const addresses = pictures.map((each) => each.src ?? each.href.baseVal);
    await Promise.all(addresses.map((src) => Object.assign(new Image(), { src }).decode()));
    return addresses.length > 0;
"""
TOTALS = "[...document.querySelectorAll('.scores .total')].map((total) => total.textContent.trim())"


def record_a_photo(browser):
    browser.run(CHOOSE_PHOTO)
    browser.wait_for(f"{IDLE} main img")
    assert browser.run(PICTURES_SHOW)
    browser.run(NEXT_PLAYER)
    browser.wait_for(f"{IDLE} input[name=points]")


def test_turns_and_photos_outlive_the_network_process_and_a_restart_and_the_host_gets_nothing(tmp_path):
    mini_browser()
    with Host(built_site()) as host, WebKit(tmp_path, host.url) as browser:
        browser.wait_for(IDLE)
        assert browser.value("[typeof WebAssembly.Suspending, typeof SharedArrayBuffer]") == ["undefined"] * 2
        game = browser.run(START_GAME)
        browser.run(WARMED_UP)
        host.asked.clear()
        browser.kill_network_process()
        browser.run("await new Promise((resolve) => setTimeout(resolve, 1000))")
        browser.run(ENTER_POINTS)
        browser.wait_for(f"{IDLE} .scores li:nth-child(2)[aria-current]")
        record_a_photo(browser)
        assert browser.value(TOTALS) == ["3", SAMPLE_POINTS]
        assert host.asked == []

    with WebKit(tmp_path, f"{host.url}games/{game}") as browser:
        browser.wait_for(IDLE)
        assert browser.value(TOTALS) == ["3", SAMPLE_POINTS]
        [_, turn] = browser.run(f"return (await (await fetch('../api/v1/games/{game}')).json()).entries")
        assert sorted(turn["cards"]) == ["3H", "4D", "5C", "5S", "6H", "8H", "9H"]
