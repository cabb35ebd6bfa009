"""Whatever the static site has acknowledged is kept."""

import base64
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.actions import expect_totals
from tests.phone.games import Game, type_points
from tests.phone.handsets import call, started, visit

pytestmark = pytest.mark.slow

RELEASE = Path(__file__).parents[1] / "releases" / "1.0"
KEEP_SCORING = """async (api) => {
    for (;;) {
        const reply = await fetch(`${api}/entries`, { method: "POST", body: '{"points": 0}' });
        console.log(`saved ${(await reply.json()).version}`);
    }
}"""
START_SCORING = """([api, points, turns]) => {
    window.scoring = (async () => {
        const statuses = [];
        while (statuses.length < turns) {
            const reply = await fetch(`${api}/entries`, { method: "POST", body: JSON.stringify({ points }) });
            statuses.push(reply.status);
        }
        return statuses;
    })();
}"""
# The save goes on until the browser is killed, with its first block written and no more.
STALL_IN_MID_WRITE = """() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
        put.apply(this, given).onsuccess = () => {
            console.log("in mid-write");
            for (;;);
        };
        IDBObjectStore.prototype.put = put;
    };
}"""
# Chromium remembers for a while how much room there was. A write of more than that makes it look again.
USE_UP_ROOM = """async () => {
    const opening = indexedDB.open("ballast");
    opening.onupgradeneeded = () => opening.result.createObjectStore("ballast");
    await new Promise((resolve) => { opening.onsuccess = opening.onerror = resolve; });
    for (let size = 2 ** 24; size > 64 && opening.result; ) {
        const transaction = opening.result.transaction("ballast", "readwrite");
        transaction.objectStore("ballast").add(new Uint8Array(size), Math.random());
        await new Promise((resolve) => { transaction.oncomplete = transaction.onabort = resolve; });
        if (transaction.error) size /= 8;
    }
}"""


def python_of(page):
    return next(worker for worker in page.workers if worker.url.endswith("python-worker.js"))


def test_killing_the_browser_while_it_scores_loses_no_acknowledged_turn(offline, page):
    handset, url = offline
    game, saved = Game(page, url), []
    page.on("console", lambda message: saved.append(int(message.text.removeprefix("saved "))))
    with page.expect_console_message(lambda message: message.text == "saved 12"):
        page.evaluate(f"api => {{ ({KEEP_SCORING})(api); }}", game.api)
    handset.kill()

    page = handset.open(url)
    turns = len(game.points(page))
    assert turns >= max(saved) >= 12
    assert game.score(page, 3) == 200
    assert game.points(page) == [0] * turns + [3]


def test_a_save_that_is_killed_half_way_leaves_the_game_as_it_was(offline, page):
    handset, url = offline
    game = Game(page, url)
    game.score(page, 4)
    page.evaluate(STALL_IN_MID_WRITE)
    with page.expect_console_message(lambda message: message.text == "in mid-write"):
        page.evaluate(START_SCORING, [game.api, 9, 1])
    handset.kill()

    page = handset.open(url)
    assert game.points(page) == [4]
    assert call(page, f"{url}healthz")[0] == 200


def test_two_tabs_scoring_at_once_keep_each_turn_once(offline, page):
    handset, url = offline
    game = Game(page, url)
    other = handset.open(game.table)
    for tab, points in ((page, 1), (other, 2)):
        tab.evaluate(START_SCORING, [game.api, points, 15])
    assert page.evaluate("scoring") == other.evaluate("scoring") == [200] * 15
    points = game.points(page)
    assert sorted(points) == [1] * 15 + [2] * 15
    assert points == game.points(other)
    expect_totals(other, sum(points[::2]), sum(points[1::2]))

    # A tab that freezes in the middle of a request, and wakes only after the other has saved.
    python_of(other).evaluate("""() => {
        const drop = caches.delete;
        caches.delete = () => new Promise((resolve) => {
            [self.thaw, caches.delete] = [resolve, drop];
            console.log("frozen");
        });
    }""")
    with other.expect_console_message(lambda message: message.text == "frozen"):
        other.evaluate(START_SCORING, [game.api, 7, 1])
    assert game.score(page, 5) == 200
    python_of(other).evaluate("thaw()")
    assert other.evaluate("scoring") == [200]
    assert game.points(page) == game.points(other) == [*points, 5, 7]


def test_a_full_phone_refuses_the_turn_keeps_what_was_typed_and_still_exports(offline, page):
    handset, url = offline
    game = Game(page, url)
    game.score(page, 4)
    save = type_points(visit(page, game.table), 6)
    devtools, origin = handset.context.new_cdp_session(page), {"origin": page.evaluate("origin")}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    try:
        page.evaluate(USE_UP_ROOM)
        save.click()
        expect(page.locator("#trouble")).to_contain_text("no room left, so that was not saved")
        expect(page.locator("input[name=points]")).to_have_value("6")
        assert game.points(page) == [4]
        assert call(page, f"{url}api/v1/sessions/{game.session}/export.json")[0] == 200
    finally:
        devtools.send("Storage.overrideQuotaForOrigin", origin)
    page.get_by_role("button", name="Try again").click()
    expect_totals(page, 4, 6)
    handset.kill()
    assert game.points(handset.open(url)) == [4, 6]


def test_a_start_paints_the_last_scores_and_keeps_a_turn_entered_before_python_wakes(offline, page):
    handset, url = offline
    game = Game(page, url)
    game.score(page, 4)
    visit(page, game.table)
    handset.close()

    # Python cannot open its storage while another page holds the lock.
    holder = handset.tab()
    holder.goto(f"{url}static/icons/icon.svg")
    holder.evaluate(
        "name => { navigator.locks.request(name, () => new Promise(() => {})); }", "threesomes /club/cards/"
    )
    page = handset.tab()
    page.goto(game.table)
    expect_totals(page, 4, 0)
    type_points(page, 7).click()
    assert page.locator("html[data-started]").count() == 0
    holder.close()
    expect_totals(started(page), 4, 7)


def test_a_page_is_never_painted_with_a_score_that_has_since_changed(offline, page):
    _, url = offline
    game = Game(page, url)
    visit(visit(page, game.table), f"{url}rules")
    remembered = "async url => Boolean(await caches.match(url))"
    assert page.evaluate(remembered, game.table)
    game.score(page, 4)
    assert not page.evaluate(remembered, game.table)


def test_an_earlier_releases_database_is_migrated_in_the_browser(offline, page):
    _, url = offline
    page.evaluate(
        """async ([url, file]) => {
            const { disk } = await import(`${url}phone/static/disk.js`);
            const store = new (await import(`${url}phone/static/store.js`)).Store(disk);
            await store.alone(async () => {
                await store.catchUp();
                await store.save(Uint8Array.from(atob(file), (char) => char.charCodeAt(0)), "{}");
            });
            location.reload();
            document.documentElement.removeAttribute("data-started");
        }""",
        [url, base64.b64encode((RELEASE / "threesomes.sqlite3").read_bytes()).decode()],
    )
    started(page)
    for line in (RELEASE / "games.jsonl").read_text(encoding="utf-8").splitlines():
        then = json.loads(line)
        _, now = call(page, f"{url}api/v1/games/{then['id']}")
        assert [now[field] for field in ("players", "totals", "winners")] == [
            then[field] for field in ("players", "totals", "winners")
        ]
