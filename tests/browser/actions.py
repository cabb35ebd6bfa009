"""What a player does with a phone."""

import io
from contextlib import contextmanager

from PIL import Image
from playwright.sync_api import expect

from threesomes.rules.parsing import parse_cards

expect.set_options(timeout=15_000)

NO_PAUSES = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":root { --double-tap: 0ms !important; --new-page: 0ms !important }");
    document.adoptedStyleSheets = [sheet];
}"""


ROOT = """new URL("..", document.querySelector("link[rel=manifest]").href)"""
_VISIT = f"async address => void (await import(`${{{ROOT}}}static/core/pages.js`)).visit(address)"
_IS_WITHIN = f"site => Boolean(document.getElementById('page')) && {ROOT}.href === new URL(site + '/').href"
_IDLE = "() => document.querySelector('html:not([data-busy]) #waiting[hidden]')"
_TEXT_SIZE = """async size => {
    document.documentElement.style.fontSize = size;
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
}"""


def settle(page):
    """Wait until nothing is being sent and the page that followed has started its scripts."""
    page.wait_for_function(_IDLE)


def draft_saved(page):
    """Wait until the app has all that has been entered, in either home."""
    page.wait_for_function("() => !Object.keys(localStorage).some(name => name.endsWith('/drafts'))")


def visit(page, address):
    """Go to an address as a link would, which is quicker than loading a document."""
    page.evaluate(_VISIT, address)
    settle(page)
    return page


@contextmanager
def large_text(page):
    """Text at 200%, as a phone's settings can make it."""
    page.evaluate(_TEXT_SIZE, "200%")
    yield
    page.evaluate("document.documentElement.style.fontSize = ''")


def screenshot(page, path):
    """Save one picture of the page three ways: at 390×720 light and dark, and with 200% text on 320 px."""
    before, shots = page.viewport_size, []
    page.set_viewport_size({"width": 390, "height": 720})
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        shots.insert(0, page.screenshot())
    page.set_viewport_size({"width": 320, "height": 640})
    with large_text(page):
        shots.append(page.screenshot(full_page=True))
    page.set_viewport_size(before)
    pictures = [Image.open(io.BytesIO(shot)) for shot in shots]
    sheet = Image.new("RGB", (800 + pictures[2].width, min(max(720, pictures[2].height), 1440)), "grey")
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (400 * place, 0))
    sheet.save(path)


def follow_addresses(page, site, ready=settle):
    """Make `page.goto("/path")` start from the app's root, wherever that is, and each move wait for its page.

    `goto` changes the page within the open document, as a link would. It loads a new one only after
    `add_init_script`, which needs that. `reload` always does.
    """
    load, must_load = page.goto, [False]

    def goto(address, **options):
        address = site + address if address.startswith("/") else address
        if address.startswith(site) and not must_load[0] and page.evaluate(_IS_WITHIN, site):
            return page.evaluate(_VISIT, address)
        must_load[0] = False
        return load(address, **options)

    def then_waiting(move):
        def move_and_wait(*address, **options):
            reply = move(*address, **options)
            if page.locator("#page").count():
                ready(page)
            return reply

        return move_and_wait

    def then_loading(add):
        def add_init_script(*script, **options):
            must_load[0] = True
            return add(*script, **options)

        return add_init_script

    page.goto = then_waiting(goto)
    for name in ("reload", "go_back", "go_forward"):
        setattr(page, name, then_waiting(getattr(page, name)))
    for owner in (page, page.context):
        owner.add_init_script = then_loading(owner.add_init_script)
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
