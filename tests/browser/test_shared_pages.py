"""What every game has: starting, a second phone, a dropped network, the history and the session."""

import csv

import pytest
from playwright.sync_api import expect

from tests.browser.actions import draft_saved, expect_totals, settle, tap
from tests.browser.tour import Table


def start(phone, *names):
    phone.goto("/new/threesomes")
    for seat, name in enumerate(names, 1):
        phone.get_by_label(f"Player {seat}", exact=True).fill(name)
    phone.get_by_label("Who starts").select_option(label=names[0])
    tap(phone, "Start")


def menu(phone, item):
    phone.get_by_label("More", exact=True).click()
    tap(phone, item)


def type_points(phone, points):
    phone.get_by_text("Just the points").click()
    phone.locator("[name=points]").fill(str(points))
    draft_saved(phone)


def score(phone, points):
    type_points(phone, points)
    tap(phone, "Add")


@pytest.mark.needs_server
@pytest.mark.slow
def test_a_second_phone_joins_by_link_follows_and_keeps_its_input_when_it_is_the_later(phone, new_phone):
    start(phone, "Ana", "Bo", "Çelik")
    menu(phone, "Add a phone")
    second = new_phone()
    second.goto(phone.get_by_label("Or send this link").input_value())
    tap(phone, "Back to the table")

    score(phone, 3)
    expect_totals(second, 3, 0, 0)
    expect(second.get_by_placeholder("Points for Bo")).to_be_attached()

    type_points(second, 25)
    score(phone, 4)
    expect_totals(second, 3, 4, 0)
    expect(second.get_by_text("From another phone")).to_be_visible()
    tap(second, "Add")
    expect(second.get_by_text("Another phone got in first")).to_be_visible()
    expect(second.get_by_text("Bo scored 25 points")).to_be_visible()
    tap(second, "Add it for Çelik")
    expect(phone.get_by_role("heading", name="Çelik wins")).to_be_visible()

    tap(phone, "Rematch")
    tap(second, "On to the next game: Threesomes")
    assert second.url == phone.url
    expect_totals(second, 0, 0, 0)


@pytest.mark.needs_server
def test_a_reply_that_is_lost_keeps_the_input_and_the_retry_counts_once(phone, site):
    start(phone, "Ana", "Bo")
    type_points(phone, 7)
    phone.reload()
    expect(phone.locator("[name=points]")).to_have_value("7")

    def deliver_but_lose_the_reply(route):
        direct = route.request.url.replace(site, "http://127.0.0.1:" + site.rpartition(":")[2])
        phone.request.post(
            direct, data=route.request.post_data, headers={"Content-Type": route.request.headers["content-type"]}
        )
        route.abort()

    phone.route("**/entries", deliver_but_lose_the_reply, times=1)
    tap(phone, "Add")
    expect(phone.get_by_text("What you entered is still here")).to_be_visible()
    tap(phone, "Try again")
    expect(phone.get_by_placeholder("Points for Bo")).to_have_value("")
    expect_totals(phone, 7, 0)


@pytest.mark.slow
def test_correcting_the_score_and_taking_the_session_home(phone, new_phone):
    start(phone, "Ana", "Bo")
    score(phone, 3)
    menu(phone, "Players and scores")
    phone.get_by_role("group", name="Whose score?").get_by_text("Bo").click()
    phone.get_by_text("Take away").click()
    phone.get_by_label("Points").fill("2")
    tap(phone, "Adjust")
    expect_totals(phone, 3, -2)

    tap(phone, "History")
    phone.get_by_role("link", name="taken from Bo").click()
    phone.get_by_label("Points").fill("6")
    draft_saved(phone)
    phone.reload()
    expect(phone.get_by_label("Points")).to_have_value("6")
    tap(phone, "Clear it")
    expect(phone.get_by_label("Points")).to_have_value("2")
    tap(phone, "Delete")
    expect_totals(phone, 3, 0)
    tap(phone, "Undo")
    expect_totals(phone, 3, -2)
    menu(phone, "End now")
    expect(phone.get_by_role("heading", name="Ana wins")).to_be_visible()

    menu(phone, "Session and export")
    files = {}
    for kind in ("CSV", "JSON"):
        with phone.expect_download() as download:
            phone.get_by_role("link", name=kind).click()
        files[kind] = download.value.path()
    assert len(list(csv.reader(files["CSV"].read_text("utf-8-sig").splitlines()))) == 4

    elsewhere = new_phone()
    elsewhere.goto("/move")
    elsewhere.get_by_label("The file that Export gave you").set_input_files(files["JSON"])
    tap(elsewhere, "Import")
    expect(elsewhere.get_by_text("Ana won")).to_be_visible()


def test_a_preset_fills_in_its_house_rules(phone):
    phone.goto("/new/kerala")
    phone.locator("[name=preset][value=yaniv]").check()
    expect(phone.locator("[name=call_limit]")).to_have_value("7")


@pytest.mark.needs_server
def test_forms_work_without_javascript_over_plain_http(new_phone):
    phone = new_phone(java_script_enabled=False)
    phone.goto("/new/threesomes")
    phone.get_by_label("Player 1", exact=True).fill("Ana")
    phone.get_by_label("Player 2", exact=True).fill("Bo")
    phone.get_by_role("button", name="Start").click()
    settle(phone)
    expect_totals(phone, 0, 0)


@pytest.mark.parametrize("count", [4, 6, 7])
def test_names_can_be_read_and_told_apart_at_a_full_table(phone, count):
    names = ["Alexander", "Alexandra", "Beatrix", "Gordon", "Meera", "Oliver", "Yusuf"][:count]
    Table(phone, "threesomes", names)
    cut = phone.locator(".scores .name, .scores .alike :nth-child(2)").evaluate_all(
        "all => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent)"
    )
    assert cut == []
    expect(phone.locator(".scores .alike :nth-child(2)")).to_have_text(["er", "ra"])
    expect(phone.locator(".scores li").last).to_be_in_viewport(ratio=1)
