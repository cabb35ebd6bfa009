"""Watch the table, with a film or a still picture as Chromium's camera."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import choose, expect_totals, pick, tap
from tests.browser.conftest import HOST
from tests.browser.journeys.watching import allow_camera, show
from tests.browser.tour import HAND, Table
from tests.servers import Server
from tests.watching.films import LISTEN, film_a_game, frame_of, news

PLAYERS = ["Ann", "Bo"]
FILM_MS = 180_000
HIDE = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
MUTE = """(stream, value) => {
    const track = Object.defineProperty(stream.getTracks()[0], "muted", { value, configurable: true });
    track.dispatchEvent(new Event(value ? "mute" : "unmute"));
}"""
COUNT_LOOKS = """() => {
    const { getImageData } = CanvasRenderingContext2D.prototype;
    window.looks = 0;
    CanvasRenderingContext2D.prototype.getImageData = function (...area) {
        looks++;
        return getImageData.apply(this, area);
    };
}"""
LOOKS_AT_A_TURN = 12


def heard(phone, text):
    phone.wait_for_function("text => spoken.some((said) => said.includes(text))", arg=text)


@pytest.mark.needs_server
@pytest.mark.slow
def test_a_game_is_played_to_its_win_with_no_tap_over_the_servers_own_https(new_phone, camera_film, tmp_path):
    with Server(tmp_path, https_port=0) as server:
        target, sayings = film_a_game(camera_film, pause=3)
        phone = new_phone(site=f"http://{HOST}:{server.port}", ignore_https_errors=True, permissions=["camera"])
        phone.context.add_init_script(LISTEN)
        table = Table(phone, "threesomes", PLAYERS, "Ann", target=target)
        tap(phone, "Watch the table")
        phone.get_by_role("link", name="Continue").click()

        expect(phone.get_by_role("heading", name="Ann wins!")).to_be_visible(timeout=FILM_MS)
        assert phone.url == f"https://{HOST}:{server.https_port}{table.path}/threesomes/watch"
        assert news(phone) == sayings
        phone.goto(f"https://{HOST}:{server.https_port}/sessions")
        assert phone.locator(f"a[href$='{table.session}']").count()


@pytest.mark.slow
def test_undo_corrections_and_entry_by_hand_while_it_watches(phone):
    allow_camera(phone, frame_of(HAND))
    phone.context.add_init_script(LISTEN)
    Table(phone, "threesomes", PLAYERS, "Ann", target=9)
    tap(phone, "Watch the table")
    heard(phone, "Ann scores 8 points.")
    assert not any("scrap" in text for text in news(phone))
    tap(phone, "Best scrap")
    expect(phone.get_by_role("heading", name="Best scrap")).to_be_visible()

    tap(phone, "Undo")
    heard(phone, "These cards came up before")
    expect_totals(phone, 0, 0)
    phone.evaluate("spoken.length = 0")
    tap(phone, "Count these as a turn")
    heard(phone, "Best scrap: the three of hearts")

    tap(phone, "Name the cards")
    heard(phone, "On the table: the ")
    phone.evaluate("spoken.length = 0")
    tap(phone, "Say it again")
    heard(phone, "Ann scores 8 points. Ann 8, Bo 0.")

    phone.locator(".watch-cards").click()
    heard(phone, "Watching has paused.")
    tap(phone, "Save")
    heard(phone, "Watching again.")
    expect(phone.get_by_role("heading", name="Watching")).to_be_visible()

    tap(phone, "Speak")
    said = news(phone)
    tap(phone, "Enter by hand")
    choose(phone, "6H 8H 9H")
    pick(phone, "KD QS AC")
    tap(phone, "Score")
    tap(phone, "Next player")
    expect(phone.get_by_role("heading", name="Watching")).to_be_visible()
    expect_totals(phone, 8, 3)
    assert news(phone) == said

    tap(phone, "Stop")
    tap(phone, "History")
    tap(phone, "Back")
    expect(phone.get_by_role("link", name="Watch the table")).to_be_visible()


@pytest.mark.slow
def test_a_camera_that_fails_says_so_and_recovers(phone):
    allow_camera(phone, frame_of("-"))
    phone.context.add_init_script(LISTEN)
    Table(phone, "threesomes", PLAYERS, "Ann")
    tap(phone, "Watch the table")
    heard(phone, "No cards in view.")

    def fails_and_recovers(failure, said, cure=""):
        phone.evaluate(f"() => {{ spoken.length = 0; const stream = streams.at(-1); {failure} }}")
        heard(phone, said)
        phone.evaluate(f"() => {{ const stream = streams.at(-1); {cure} }}")
        heard(phone, "Watching again.")
        return phone.evaluate("streams.map((stream) => stream.active)")

    assert fails_and_recovers("stream.frozen = true", "The camera has stopped.") == [False, True]
    # An iPhone asks again for each new stream, so a muted one is waited for.
    muted = fails_and_recovers(f"({MUTE})(stream, true)", "The camera has stopped.", f"({MUTE})(stream, false)")
    assert muted == [False, True]

    phone.evaluate(HIDE, True)
    heard(phone, "Watching has paused, since this page is hidden.")
    phone.wait_for_function("() => streams.every((stream) => !stream.active)")
    phone.evaluate("spoken.length = 0")
    phone.evaluate(HIDE, False)
    heard(phone, "Watching again.")

    tap(phone, "Other camera")
    phone.wait_for_function("() => streams.at(-1).asked.deviceId?.exact === 'close'")
    phone.reload()
    phone.wait_for_function("() => streams[0]?.asked.deviceId?.exact === 'close'")


@pytest.mark.needs_server
@pytest.mark.slow
def test_a_slow_reader_loses_no_turn(phone):
    allow_camera(phone, frame_of(HAND))
    phone.context.add_init_script(LISTEN)
    Table(phone, "threesomes", PLAYERS, "Ann")
    held = []
    phone.route("**/watch/frame", lambda route: held.append(route))
    phone.evaluate(COUNT_LOOKS)
    tap(phone, "Watch the table")
    for row in (HAND, "3H 4D 5C 5S KD QS AC", "2S 7D 10C 5S KD QS AC"):
        show(phone, row)
        phone.wait_for_function("enough => looks > enough", arg=phone.evaluate("looks") + LOOKS_AT_A_TURN)
    expect_totals(phone, 0, 0)
    [first] = held
    first.continue_()
    phone.unroute_all()
    expect_totals(phone, 8 + 2, 3)


@pytest.mark.needs_server
@pytest.mark.slow
def test_a_slow_reader_asks_nothing_about_cards_that_its_next_look_settles(phone):
    allow_camera(phone, frame_of(HAND))
    phone.context.add_init_script(LISTEN)
    Table(phone, "threesomes", PLAYERS, "Ann")
    phone.evaluate(COUNT_LOOKS)
    held = []
    phone.route("**/watch/frame", lambda route: held.append(route))
    phone.route("**/watch/frame", lambda route: route.continue_(), times=1)
    with phone.expect_response("**/watch/frame"):
        tap(phone, "Watch the table")
    phone.wait_for_function("enough => looks > enough", arg=phone.evaluate("looks") + 2 * LOOKS_AT_A_TURN)
    assert len(held) == 1
    assert phone.evaluate("spoken") == ["Watching the table."]
    held[0].continue_()
    heard(phone, "Ann scores 8 points.")


@pytest.mark.needs_server
def test_a_lost_connection_is_shown_and_spoken_and_watching_goes_on(phone):
    allow_camera(phone, frame_of(HAND))
    phone.context.add_init_script(LISTEN)
    Table(phone, "threesomes", PLAYERS, "Ann")
    phone.route("**/watch/frame", lambda route: route.abort())
    phone.route("**/watch", lambda route: route.abort() if "prefer" in route.request.headers else route.continue_())
    tap(phone, "Watch the table")
    heard(phone, "The connection is lost.")
    expect(phone.get_by_role("alert").filter(has_text="The connection is lost.")).to_be_visible()
    phone.unroute_all()
    heard(phone, "Watching again.")
    expect_totals(phone, 8, 0)
