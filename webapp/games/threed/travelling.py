"""Art sets go wherever a browser's games go: into an exported file, and to another phone."""

from functools import partial
from typing import Any

from sqlalchemy import Connection

from threesomes.rules.threed.moves import SetGrid
from threesomes.webapp.games.threed.artsets import shelf
from threesomes.webapp.storage.art_set_lists import NO_BROWSER, keep_with_session, list_art_set
from threesomes.webapp.storage.art_sets import WholeSet, store_set
from threesomes.webapp.storage.attachments import Attachments, Holder, Store
from threesomes.webapp.storage.games import AnyGame


class ArtSets(Attachments):
    field = "art_sets"
    noun = "art set"

    def used_by(self, game: AnyGame) -> set[str]:
        return {row.move.art_set for row in game.rows if isinstance(row.move, SetGrid) and row.move.art_set}

    def of_browser(self, browser: str) -> list[str]:
        return [stored.id for stored in shelf.store().of_browser(browser)]

    def export(self, attachment_id: str) -> dict[str, Any] | None:
        return shelf.export(attachment_id)

    def read(self, exported: object) -> Store:
        return partial(_store, shelf.checked(exported))

    def share(self, connection: Connection, attachment_id: str, browser: str) -> None:
        list_art_set(connection, attachment_id, browser)


def _store(whole: WholeSet, connection: Connection, holder: Holder) -> bool:
    store_set(connection, whole, NO_BROWSER)
    if holder.browser:
        return list_art_set(connection, whole.id, holder.browser)
    return holder.session_id is not None and keep_with_session(connection, whole.id, holder.session_id)
