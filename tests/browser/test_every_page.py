"""Every page suits a narrow phone, and people who cannot see it well."""

import re
from importlib.resources import files
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from flask import template_rendered

from tests.browser.tour import journeys

pytestmark = pytest.mark.slow

NARROW = 320
UNFOLD = "document.querySelectorAll('details.fold').forEach(fold => { fold.open = true; })"
VIOLATIONS = "options => axe.run(options).then(results => results.violations)"
JOURNEYS = journeys()
# Only colours differ from the light theme.
AXE_RULES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}


def faults_of(phone):
    phone.evaluate(UNFOLD)
    if (width := phone.evaluate("document.documentElement.scrollWidth")) > NARROW:
        yield f"it is {width} px wide"
    if not phone.evaluate("'axe' in window"):
        phone.evaluate(Axe().axe_script)
    for theme, rules in AXE_RULES.items():
        phone.emulate_media(color_scheme=theme)
        for violation in phone.evaluate(VIOLATIONS, rules | {"resultTypes": ["violations"]}):
            if violation["impact"] in ("serious", "critical"):
                yield f"{theme}: {violation['id']} at {violation['nodes'][0]['html']}"


def whole_pages():
    """The templates that extend another, and that none extends."""
    folder = Path(str(files("threesomes.templates")))
    parents = {
        path.relative_to(folder).as_posix(): re.findall(r'{% extends "(.*?)"', path.read_text(encoding="utf-8"))
        for path in folder.rglob("*.html")
    }
    return {name for name, parent in parents.items() if parent}.difference(*parents.values())


@pytest.fixture(scope="module")
def drawn():
    """The templates that each journey has drawn."""
    return {}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=getattr(journey, "pytestmark", ())) for name, journey in JOURNEYS.items()]
)
def test_no_page_scrolls_sideways_or_has_a_serious_violation_in_either_theme(new_phone, drawn, name):
    phone, templates = new_phone(width=NARROW, height=640), set()
    with template_rendered.connected_to(lambda _app, template, **_: templates.add(template.name)):
        faults = [f"{state}: {fault}" for state in JOURNEYS[name](phone) for fault in faults_of(phone)]
    drawn[name] = templates
    assert not faults, "\n".join(faults)


@pytest.mark.needs_server
def test_every_page_is_on_the_tour(drawn):
    if drawn.keys() != JOURNEYS.keys():
        pytest.skip("Not every journey was walked to its end")
    static_only = {name for name in whole_pages() if name.startswith("phone/")}
    assert whole_pages() - static_only - set().union(*drawn.values()) == set()


def test_the_check_sees_what_it_looks_for(new_phone):
    phone = new_phone(width=NARROW, height=640)
    phone.goto("/")
    phone.locator("h1").evaluate("title => { title.style.cssText = 'color: #14513d; flex: 0 0 500px'; }")
    phone.locator("main").evaluate("main => main.append(document.createElement('button'))")
    faults = " ".join(faults_of(phone))
    assert all(fault in faults for fault in ("px wide", "light: button-name", "dark: color-contrast"))
