"""Pages change within one document, and all that a browser does for a new page stays right."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.actions import expect_totals, pick, settle, tap
from tests.browser.tour import Table, post

PLAYERS = ["Ana", "Bo"]


def sheets(phone):
    addresses = phone.evaluate("[...document.styleSheets].map(sheet => sheet.ownerNode.dataset.copyOf ?? sheet.href)")
    return [Path(address).stem for address in addresses]


def heard(phone):
    """What the live regions hold, as a screen reader is told it."""
    tree = phone.context.new_cdp_session(phone).send("Accessibility.getFullAXTree")["nodes"]
    nodes = {node["nodeId"]: node for node in tree}

    def text(node):
        if node.get("role", {}).get("value") == "StaticText":
            return node["name"]["value"]
        return "".join(text(nodes[child]) for child in node.get("childIds", ()) if child in nodes)

    return [text(node) for node in tree if node.get("role", {}).get("value") == "status"]


def type_points(phone, points):
    if not phone.locator("[name=points]").is_visible():
        phone.get_by_text("Just the points").click()
    phone.locator("[name=points]").fill(str(points))


def test_a_link_brings_its_address_title_styles_and_focus_and_back_returns_to_the_place(new_phone):
    phone = new_phone(height=400)
    phone.goto("/rules")
    phone.evaluate("window.sameDocument = true")
    link = phone.locator("main a[href$='/rules/president']")
    link.scroll_into_view_if_needed()
    scrolled, before = phone.evaluate("scrollY"), sheets(phone)
    link.click()
    settle(phone)
    assert phone.url.endswith("/rules/president")
    expect(phone).to_have_title("How to play President · Threesomes")
    expect(phone.locator("h1")).to_be_focused()
    assert (phone.evaluate("scrollY"), "help" in sheets(phone), "help" in before) == (0, True, False)
    phone.get_by_text("Our defaults", exact=True).click()

    phone.go_back()
    expect(link).to_be_focused()
    assert (phone.evaluate("scrollY"), sheets(phone)) == (scrolled, before)
    assert scrolled > 0

    phone.go_forward()
    expect(phone.locator(".defaults")).to_be_in_viewport()
    assert phone.evaluate("window.sameDocument")


@pytest.mark.slow
def test_back_forward_and_reload_in_the_middle_of_a_turn_lose_and_double_nothing(phone):
    Table(phone, "threesomes", PLAYERS, starter="Ana")
    tap(phone, "Enter by hand")
    pick(phone, "3H 4D 5C 5S")
    for move in (phone.go_back, phone.go_forward, phone.reload):
        move()
    pick(phone, "6H 8H 9H")
    tap(phone, "Score")
    for move in (phone.reload, phone.go_back, phone.go_forward):
        move()
    expect(phone.locator(".hero-number")).to_have_text("8")
    tap(phone, "Next player")
    for move in (phone.go_back, phone.go_back, phone.go_forward, phone.reload):
        move()
        expect_totals(phone, 8, 0)


def test_a_script_acts_once_however_often_its_page_has_come(phone):
    phone.goto("/")
    for _ in range(3):
        phone.locator("a[href*='/new/kerala']").first.click()
        settle(phone)
        phone.go_back()
    phone.go_forward()
    phone.get_by_label("Player 1", exact=True).fill("Ana")
    phone.get_by_label("Player 1", exact=True).press("Enter")
    expect(phone.get_by_label("Player 2", exact=True)).to_be_focused()
    listeners = "getEventListeners(document).keydown?.length ?? 0"
    tools = phone.context.new_cdp_session(phone)

    def count():
        return tools.send("Runtime.evaluate", {"expression": listeners, "includeCommandLineAPI": True})["result"][
            "value"
        ]

    after_four_visits = count()
    phone.reload()
    assert count() == after_four_visits > 0


def test_a_refusal_keeps_the_address_and_its_fold_open_and_takes_the_focus(phone):
    table = Table(phone, "threesomes", PLAYERS)
    table.open("/players")
    phone.get_by_text("Someone joins").click()
    phone.get_by_label("Their name").fill("Ana")
    tap(phone, "Join")
    assert phone.url.endswith("/players")
    expect(phone.locator(".notice.error")).to_be_focused()
    expect(phone.get_by_label("Their name")).to_be_visible()
    expect(phone.get_by_label("Their name")).to_have_value("Ana")


def test_news_redraws_the_page_in_its_place_and_is_announced(phone):
    table = Table(phone, "threesomes", PLAYERS, starter="Ana")
    phone.evaluate("window.sameDocument = true")
    phone.get_by_text("Just the points").click()
    phone.get_by_label("More", exact=True).focus()
    post(phone, f"{table.path}/entries", {"points": 3})
    expect(phone.get_by_placeholder("Points for Bo")).to_be_visible()
    settle(phone)
    expect(phone.get_by_label("More", exact=True)).to_be_focused()
    assert any(re.search(r"Ana scored 3", words) for words in heard(phone))
    assert phone.evaluate("window.sameDocument")


def test_the_points_of_a_turn_are_announced(phone):
    phone.goto("/hand")
    phone.get_by_role("textbox").fill("3H 4D 5C 5S 6H 8H 9H")
    tap(phone, "Score")
    assert any("8 points" in words for words in heard(phone))


def test_a_link_to_what_has_gone_shows_a_page_with_a_way_on(phone):
    phone.goto("/rules")
    phone.locator("main a").first.evaluate("link => { link.href += '-gone'; link.click(); }")
    expect(phone.locator("h1")).to_have_text("Not found")
    tap(phone, "Go back")
    expect(phone).to_have_url(re.compile("/rules$"))


def test_new_game_is_as_it_was_left_after_a_look_at_the_rules(phone):
    phone.goto("/new/threesomes")
    names = ["Ana", "Bo", "Cy", "Dee", "Eve"]
    for seat, name in enumerate(names, 1):
        phone.get_by_label(f"Player {seat}", exact=True).fill(name)
    phone.get_by_label("Who starts").select_option(label="Eve")
    phone.locator("input[name=target]").fill("77")
    tap(phone, "Rules")
    tap(phone, "Back")
    expect(phone.locator("input[name=target]")).to_have_value("77")
    tap(phone, "Start")
    expect(phone.locator(".scores li")).to_have_count(len(names))
    expect(phone.locator(".scores [aria-current]")).to_contain_text("Eve")


@pytest.mark.needs_server
def test_what_was_typed_out_of_reach_is_there_after_a_reload(phone):
    Table(phone, "threesomes", PLAYERS, starter="Ana")
    table = phone.url
    phone.context.set_offline(True)
    type_points(phone, 17)
    tap(phone, "Add")
    expect(phone.locator("#trouble")).to_contain_text("What you entered is still here")
    phone.goto("about:blank")
    phone.context.set_offline(False)
    phone.goto(table)
    expect(phone.locator("[name=points]")).to_have_value("17")
    tap(phone, "Add")
    expect_totals(phone, 17, 0)
    expect(phone.locator("[name=points]")).to_have_value("")


@pytest.mark.needs_server
def test_a_form_that_was_taken_is_not_sent_again_when_only_the_next_page_is_lost(phone):
    table = Table(phone, "threesomes", PLAYERS, starter="Ana")
    type_points(phone, 5)
    phone.route(f"**{table.path}", lambda route: route.abort(), times=1)
    tap(phone, "Add")
    expect(phone.locator("#trouble")).to_contain_text("That was sent")
    posts = []
    phone.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    tap(phone, "Try again")
    expect_totals(phone, 5, 0)
    assert posts == []


@pytest.mark.needs_server
@pytest.mark.parametrize("height", [480, 1200])
@pytest.mark.slow
def test_news_moves_nothing_from_under_a_thumb(new_phone, height):
    phone, other = new_phone(height=height), new_phone()
    other.goto(Table(phone, "threesomes", PLAYERS, starter="Ana").path)
    type_points(phone, 5)
    phone.route("**/*", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    tap(phone, "Add")
    controls = [phone.locator("#trouble [data-retry]"), phone.locator("[name=points]")]
    before = [control.bounding_box()["y"] for control in controls]
    type_points(other, 3)
    tap(other, "Add")
    expect(phone.locator(".news")).to_contain_text("From another phone")
    assert [control.bounding_box()["y"] for control in controls] == pytest.approx(before, abs=1)


@pytest.mark.needs_server
def test_a_document_left_open_through_an_upgrade_loads_itself_again(phone):
    phone.goto("/rules")
    version = phone.locator("meta[name=scripts-version]")
    version.evaluate("meta => { meta.content = 'older'; window.sameDocument = true; }")
    with phone.expect_event("load"):
        phone.locator("main a[href$='/rules/president']").click()
    assert phone.url.endswith("/rules/president")
    assert phone.evaluate("window.sameDocument") is None


def test_the_end_of_a_page_can_be_scrolled_clear_of_a_tall_bottom_bar(new_phone):
    phone = new_phone(height=720)
    phone.goto("/rules/kerala")
    phone.locator(".actions").evaluate("bar => { bar.style.height = '150px'; }")
    phone.wait_for_function("""() => {
        scrollTo(0, document.body.scrollHeight);
        const last = [...document.querySelectorAll("main > .fold")].at(-1);
        return last.getBoundingClientRect().bottom <= document.querySelector(".actions").getBoundingClientRect().top;
    }""")
