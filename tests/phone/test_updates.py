"""A new version arrives whole or not at all, takes over only at a start, and carries the games with it."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import expect_totals
from tests.phone.games import Game
from tests.phone.handsets import call, started, visit
from tests.phone.hosting import PREFIX
from threesomes.webapp.phone.building import write_site
from threesomes.webapp.phone.bundles import installed_sources
from threesomes.webapp.storage.connection import newest_revision

pytestmark = pytest.mark.slow

NEWS = "Now with news"
MIGRATION = f'''
from alembic import op

revision, down_revision = "9999", "{newest_revision()}"


def upgrade():
    op.execute("UPDATE games SET setup = replace(setup, 'Ana', 'Anna')")
'''
LOOK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker.state === "installing") await new Promise((resolve) => setTimeout(resolve, 100));
    return worker.state;
}"""
STORED_FILES = "async () => (await (await caches.open('threesomes /club/cards/ files')).keys()).length"


def newer_site(folder):
    """Today's app with a changed page, and a migration whose work can be seen."""
    sources = installed_sources()
    sources["templates/base.html"] = sources["templates/base.html"].replace(b"</main>", f"{NEWS}</main>".encode())
    sources["webapp/storage/migrations/versions/r9999_rename.py"] = MIGRATION.encode()
    write_site(folder, sources=sources, say=lambda _: None)
    return folder


def test_an_update_with_a_game_in_progress(host, handset, tmp_path):
    page = handset.open(host.url)
    game, files = Game(page, host.url), page.evaluate(STORED_FILES)
    call(page, f"{game.api}/entries", {"adjust": {"player": "Bo", "points": 4, "reason": "head start"}})
    visit(page, game.table)
    expect_totals(page, 0, 4)

    host.folders[PREFIX] = newer_site(tmp_path / "newer")
    host.spoil = lambda path, content: content[::-1] if "app.tar" in path else content
    assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    host.spoil, host.asked = lambda path, content: content, []
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    assert not any("pyodide" in path for path in host.asked)
    host.stop()

    other = handset.open(game.table)
    for tab in (visit(page, game.table), other):
        expect_totals(tab, 0, 4)
        expect(tab.get_by_text(NEWS)).to_have_count(0)
    other.close()

    page.reload()
    expect(page.get_by_text(NEWS)).to_be_visible(timeout=120_000)
    assert page.url == game.table
    assert call(started(page), game.api)[1]["totals"] == {"Anna": 0, "Bo": 4}
    assert game.score(page, 3) == 200
    assert page.evaluate(STORED_FILES) == files
    assert call(page, f"{host.url}healthz")[0] == 200
