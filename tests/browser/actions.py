"""What a player does with a phone."""

from playwright.sync_api import expect

from threesomes.rules.parsing import parse_cards

expect.set_options(timeout=15_000)

NO_PAUSES = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":root { --double-tap: 0ms !important; --new-page: 0ms !important }");
    document.adoptedStyleSheets = [sheet];
}"""


def settle(page):
    """Wait until nothing is being sent and the page that followed has started its scripts."""
    page.wait_for_load_state()
    page.locator("html:not([data-busy]) #waiting[hidden]").wait_for(state="attached")


def follow_addresses(page, site):
    """Make `page.goto("/path")` start from the app's root, wherever that is, and each move wait for its page."""

    def settling(move):
        def move_and_settle(*address, **options):
            reply = move(*(site + part if part.startswith("/") else part for part in address), **options)
            if page.locator("#page").count():
                settle(page)
            return reply

        return move_and_settle

    for name in ("goto", "reload", "go_back", "go_forward"):
        setattr(page, name, settling(getattr(page, name)))
    return page


def tap(page, name):
    """Tap the button or link of exactly this name."""
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).first.click()
    settle(page)


def centre_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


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
