"""What a player does with a phone."""

from playwright.sync_api import expect

from threesomes.rules.parsing import parse_cards

expect.set_options(timeout=15_000)


def settle(page):
    """Wait until nothing is being sent and the page that followed has its scripts."""
    page.locator("#waiting[hidden]").wait_for(state="attached")
    page.wait_for_load_state()


def tap(page, name):
    """Tap the button or link of exactly this name."""
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).first.click()
    settle(page)


def expect_totals(phone, *totals):
    expect(phone.locator(".scores .total")).to_have_text([str(total) for total in totals])


def pick(where, cards):
    """Tap these cards on the picker in a page, or in part of one."""
    for card in parse_cards(cards, jokers=2):
        where.locator(f".keys button[value='{card}']:visible").click()


def choose(where, cards):
    """Tap these among the cards on the table."""
    for card in parse_cards(cards):
        where.locator(f"[data-choose] label:has([value='{card}']):visible").click()


def send_photo(page, data, name="photo.jpg"):
    page.locator("input[data-photo]").first.set_input_files({"name": name, "mimeType": "image/jpeg", "buffer": data})
    settle(page)
