"""Every page suits a narrow phone, and people who cannot see it well.

With TEST_SHOTS=DIR the tour saves a picture of each page there instead.
"""

import os
import re
from importlib.resources import files
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from flask import template_rendered

from tests.browser.actions import follow_addresses, large_text, screenshot
from tests.browser.journeys.mending import FULL_TABLE
from tests.browser.journeys.sessions import GROUP_NAME, SESSION_NAME
from tests.browser.tour import NAMES, journeys
from tests.languages.made_up import CODE, add_made_up_language

# The static site's pages are the server's templates.
pytestmark = [pytest.mark.slow, pytest.mark.needs_server]

NARROW = 320
SHOTS = os.environ.get("TEST_SHOTS")
UNFOLD = "document.querySelectorAll('details.fold').forEach(fold => { fold.open = true; })"
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")
# axe is slow, so it is given only the elements whose like, in such a place, it has not yet seen in this document.
FIND_NEW_PARTS = """() => {
    const seen = (window.seenParts ??= new Set()), paths = new Map(), fresh = [];
    for (const part of document.querySelectorAll("html, body, #page, #page *:not(svg *:not(a))")) {
        const traits = [part.localName, part.getAttribute("class"), part.getAttributeNames(), !part.textContent.trim()];
        paths.set(part, `${paths.get(part.parentElement)} > ${traits}`);
        if (seen.has(paths.get(part)) || !part.checkVisibility()) continue;
        const whole = part.parentElement?.closest("ul, ol, dl, table, a, button, label, [role]") ?? part;
        if (!fresh.some((other) => other.contains(whole))) fresh.push(whole);
    }
    for (const [part, path] of paths) if (part.checkVisibility()) seen.add(path);
    return (window.newParts = fresh).length;
}"""
VIOLATIONS = "options => axe.run(newParts, options).then(results => results.violations)"
ALL_WORDS = """() => {
    const page = document.getElementById("page").cloneNode(true);
    for (const kept of page.querySelectorAll("[translate=no], bdi, code, noscript")) kept.remove();
    const isSaid = ({ name }) => /^(aria-label|alt|title|placeholder|data-word-.*)$/.test(name);
    const said = [...page.querySelectorAll("*")].flatMap((part) => [...part.attributes].filter(isSaid));
    const nodes = [...page.querySelectorAll("*")].flatMap((part) => [...part.childNodes]);
    const texts = [...nodes.map((node) => node.data ?? ""), ...said.map(({ value }) => value)];
    return texts.join(" ").replace(/{\\w+}|https?:\\S+|--https-port|threesomes sessions/g, "");
}"""
TYPED = [*NAMES, *FULL_TABLE, SESSION_NAME, GROUP_NAME, "Anna Alexand", "App"]
NOT_ENGLISH = {"Threesomes", "Threed", "Kerala", "Letter", *re.findall(r"\w+", " ".join(TYPED))}
JOURNEYS = journeys()
# The region rule is slow, and never serious. Only colours differ from the light theme.
AXE_RULES = {
    "light": {"rules": {"region": {"enabled": False}}},
    "dark": {"runOnly": ["color-contrast", "link-in-text-block"]},
}


def layout_faults(phone):
    phone.evaluate(UNFOLD)
    yield from phone.evaluate(LAYOUT_FAULTS, NARROW)
    with large_text(phone):
        yield from (f"at 200%: {fault}" for fault in phone.evaluate(LAYOUT_FAULTS, NARROW))


def faults_of(phone):
    yield from layout_faults(phone)
    if not phone.evaluate(FIND_NEW_PARTS):
        return
    if not phone.evaluate("'axe' in window"):
        phone.evaluate(Axe().axe_script)
    for theme, rules in AXE_RULES.items():
        phone.emulate_media(color_scheme=theme)
        for violation in phone.evaluate(VIOLATIONS, rules | {"resultTypes": ["violations"], "selectors": False}):
            if violation["impact"] in ("serious", "critical"):
                yield f"{theme}: {violation['id']} at {violation['nodes'][0]['html']}"


def faults_in_made_up_language(tab, phone):
    """Of the same page, in another tab of the same phone."""
    tab.bring_to_front()  # A tab at the back draws only once a second.
    tab.goto(phone.url)
    phone.bring_to_front()
    tab.evaluate(UNFOLD)
    yield from (f"made up: {fault}" for fault in tab.evaluate(LAYOUT_FAULTS, NARROW))
    if english := set(re.findall(r"\b[A-Za-z][a-z]{2,}\b", tab.evaluate(ALL_WORDS))) - NOT_ENGLISH:
        yield f"made up: English is left: {sorted(english)}"


def whole_pages():
    """The templates that extend another, and that none extends."""
    folder = Path(str(files("threesomes.templates")))
    parents = {
        path.relative_to(folder).as_posix(): re.findall(r'(?:{% extends|else) "([^"]*\.html)"', path.read_text("utf-8"))
        for path in folder.rglob("*.html")
    }
    return {name for name, parent in parents.items() if parent}.difference(*parents.values())


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """A folder that all of a run's workers share. Each journey leaves there the names of the templates that it drew."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "drawn"
    folder.mkdir(exist_ok=True)
    return folder


def pages_off_the_tour(drawn):
    """Nothing, until the last journey has ended."""
    lists = [path.read_text().split() for path in drawn.glob("*.txt")]
    on_a_server = {name for name in whole_pages() if not name.startswith("phone/")}
    return on_a_server.difference(*lists) if len(lists) == len(JOURNEYS) else set()


@pytest.mark.parametrize("name", JOURNEYS)
def test_no_page_is_cut_off_or_has_a_serious_violation_in_either_theme(new_phone, site, drawn, name, monkeypatch):
    phone, templates, faults = new_phone(width=NARROW, height=640), set(), []
    add_made_up_language(monkeypatch)
    tab = follow_addresses(phone.context.new_page(), site)
    tab.set_extra_http_headers({"Accept-Language": CODE})
    tab.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")  # So it starts no camera.
    phone.bring_to_front()
    with template_rendered.connected_to(lambda _app, template, **_: templates.add(template.name)):
        for state in JOURNEYS[name](phone):
            if SHOTS:
                Path(SHOTS).mkdir(parents=True, exist_ok=True)
                screenshot(phone, Path(SHOTS, re.sub(r"\W+", "-", f"{name} {state}") + ".png"))
            else:
                faults += [f"{state}: {fault}" for fault in faults_of(phone)]
                faults += [f"{state}: {fault}" for fault in faults_in_made_up_language(tab, phone)]
    (drawn / name).write_text(" ".join(templates))
    (drawn / name).rename(drawn / f"{name}.txt")
    assert not faults, "\n".join(faults)
    assert pages_off_the_tour(drawn) == set()


def test_the_check_sees_what_it_looks_for(new_phone):
    phone = new_phone(width=NARROW, height=640)
    phone.goto("/")
    phone.locator("h1").evaluate("title => { title.style.cssText = 'color: #14513d'; }")
    phone.locator("main").evaluate("main => main.append(document.createElement('button'))")
    phone.locator("main").evaluate("main => { main.style.width = '500px'; }")
    phone.locator("main a").first.evaluate(
        "link => { link.style.cssText = 'flex: 0 0 1em; padding: 0; overflow: hidden'; }"
    )
    faults = " ".join(faults_of(phone))
    wanted = ("px wide", "light: button-name", "dark: color-contrast", "cut short")
    assert [fault for fault in wanted if fault not in faults] == []
