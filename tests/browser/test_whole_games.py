"""Each game to its end, with all that thumbs and weak signals do."""

import os
import random
import time

import pytest
from playwright.sync_api import expect

from tests.browser.actions import settle, tap
from tests.browser.conftest import HOST
from tests.browser.short_games.playing import GAMES, catch_up, play_to_the_end, start

pytestmark = pytest.mark.slow

SEED = os.environ.get("TEST_SEED", "1")
AIM = """control => {
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    return [x + width / 2, y + height / 2, control.type === "submit"];
}"""


@pytest.mark.needs_server
def test_a_game_is_played_under_a_path_prefix(new_phone, site_under_a_path):
    phone, asked = new_phone(site=site_under_a_path), []
    phone.on("request", lambda request: asked.append(request.url))
    play_to_the_end("threesomes", phone)
    for name in ("History", "Back", "Rematch", "Back", "Score a hand", "Try a sample"):
        tap(phone, name)
    phone.locator(".spread-row a").first.click()
    tap(phone, "Take it away")
    assert phone.url.startswith(f"{site_under_a_path}/hand/")
    assert [url for url in asked if not url.startswith(f"{site_under_a_path}/")] == []


class Thumb:
    """Someone who taps twice now and then, on a phone whose signal comes and goes."""

    READING_SECONDS = 0.75

    def __init__(self, phone, chance):
        self.phone, self.chance = phone, chance
        self.tools = phone.context.new_cdp_session(phone)
        self.tools.send("Network.enable")
        self.loses, self.hears_news = None, True
        phone.route(lambda url: "/static/" not in url, self._carry)
        self.reloads, self.documents = 0, []
        phone.on("load", lambda page: self.documents.append(page.url))

    def reload(self):
        self.reloads += 1
        self.phone.reload()

    def _carry(self, route):
        request = route.request
        if "prefer" in request.headers and not self.hears_news:
            route.fulfill(status=204)
        elif request.method == "POST" and self.loses == "saves":
            route.abort()
        elif request.method == "POST" and self.loses and "/drafts" not in request.url:
            if self.loses == "reply":
                route.fetch()
            self.loses = None
            route.abort()
        else:
            route.continue_()

    def change_signal(self):
        latency = self.chance.choice([0, 0, 60, 200])
        speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
        self.tools.send("Network.emulateNetworkConditions", {"offline": False, "latency": latency, **speeds})

    def _touch(self, x, y, at):
        """The time is given, so that a slow machine cannot stretch a double tap into two."""
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": at}
            self.tools.send("Input.dispatchMouseEvent", event)

    def look(self):
        """Nobody taps a page before they have seen it."""
        settle(self.phone)
        if self.phone.locator("main").evaluate("main => !main.wasSeen && (main.wasSeen = true)"):
            self.phone.wait_for_timeout(1000 * self.READING_SECONDS)

    def tap(self, selector):
        self.look()
        *place, is_button = self.phone.locator(selector).evaluate(AIM)
        now = time.time()
        self._touch(*place, now)
        # On a keypad a second tap is a second digit.
        if "data-digit" not in selector and self.chance.random() < 0.5:
            gap = self.chance.choice([0.08, 0.2, 0.5] if is_button and not self.loses else [0.08, 0.2])
            self.phone.wait_for_timeout(1000 * max(now + gap - time.time(), 0))
            self._touch(*place, now + gap)
        settle(self.phone)

    def do(self, gestures):
        for gesture in gestures:
            for step in gesture:
                if isinstance(step, tuple):
                    self.phone.locator(step[0]).fill(step[1])
                else:
                    self.tap(step)


def both_send_it(hand, thumb, other):
    other.hears_news = False
    other.do(hand.gestures[:-1])
    thumb.do(hand.gestures)
    other.do(hand.gestures[-1:])
    other.hears_news = True


def its_reply_is_lost(hand, thumb, _other):
    thumb.do(hand.gestures[:-1])
    thumb.loses = "reply"
    thumb.do(hand.gestures[-1:])
    expect(thumb.phone.locator("#trouble")).to_be_visible()
    if thumb.chance.random() < 0.5:
        thumb.reload()
    else:
        thumb.phone.wait_for_timeout(1000 * Thumb.READING_SECONDS)
        thumb.tap("#trouble [data-retry]")


def it_never_arrives_and_the_page_is_reloaded(hand, thumb, _other):
    thumb.do(hand.gestures[:-2])
    # A last gesture but one that leads to another page needs the server.
    thumb.loses = None if hand.gestures[-2:-1] == [[hand.button]] else "saves"
    thumb.do(hand.gestures[-2:-1])
    thumb.loses = "saves"
    thumb.do(hand.gestures[-1:])
    expect(thumb.phone.locator("#trouble")).to_be_visible()
    thumb.loses = None
    thumb.reload()
    thumb.tap(hand.button)


def the_page_is_reloaded_half_way(hand, thumb, _other):
    split = thumb.chance.randrange(len(hand.gestures))
    thumb.do(hand.gestures[:split])
    thumb.reload()
    thumb.do(hand.gestures[split:])


MISHAPS = [both_send_it, its_reply_is_lost, it_never_arrives_and_the_page_is_reloaded, the_page_is_reloaded_half_way]


@pytest.mark.needs_server
@pytest.mark.parametrize("kind", GAMES)
def test_totals_are_those_of_the_hands_that_were_meant_whatever_slips(new_phone, site, served_app, kind):
    """Set TEST_SEED for another evening."""
    chance, game = random.Random(f"{SEED} {kind}"), GAMES[kind]
    phones = [new_phone(height=720, site=site.replace(HOST, "127.0.0.1"), pauses=True) for _ in range(2)]
    table = start(kind, *phones)
    thumbs = [Thumb(phone, chance) for phone in phones]
    mishaps = chance.sample(MISHAPS, len(game.hands))
    for count, (hand, mishap) in enumerate(zip(game.hands, mishaps, strict=True), 1):
        thumb, other = chance.sample(thumbs, 2)
        thumb.change_signal()
        print(f"Hand {count}: {mishap.__name__}")
        mishap(hand, thumb, other)
        stored = served_app.test_client().get(f"/api/v1{table.path}").json
        assert stored["version"] == len(game.setup) + count, thumb.phone.locator("#page").aria_snapshot()
        catch_up(phones, thumb.phone, hand)
    for phone in phones:
        expect(phone.get_by_role("heading", name=f"{game.winner} wins")).to_be_visible()
    for thumb in thumbs:
        assert len(thumb.documents) == thumb.reloads, "Only a reload loads a document"
