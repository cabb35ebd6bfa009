"""Art sets go wherever a browser's games go: into an exported file, and to another phone."""

import base64
from functools import partial
from typing import Annotated, Any, Final

from pydantic import Field
from sqlalchemy import Connection

from threesomes.rules.errors import UnreadableError
from threesomes.rules.messages import _, ngettext
from threesomes.rules.threed.art import PICTURES
from threesomes.rules.threed.moves import SetGrid
from threesomes.webapp.games.threed.artsets import finished, pictures
from threesomes.webapp.http.home import home
from threesomes.webapp.http.models import Body
from threesomes.webapp.photos import jobs
from threesomes.webapp.storage.art_set_lists import NO_BROWSER, keep_with_session, list_art_set
from threesomes.webapp.storage.art_sets import Kind, WholeSet, store_set
from threesomes.webapp.storage.attachments import Attachments, Holder, Store
from threesomes.webapp.storage.games import AnyGame

_JPEG_START: Final = b"\xff\xd8\xff"


class ExportedArtSet(Body):
    id: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
    name: str
    kind: Kind
    pictures: list[str] = Field(min_length=len(PICTURES), max_length=len(PICTURES), description="JPEGs, in base64.")


class ArtSets(Attachments):
    field = "art_sets"
    shape = ExportedArtSet

    def counted(self, count: int) -> str:
        return ngettext("{count} art set", "{count} art sets", count)

    def used_by(self, game: AnyGame) -> set[str]:
        return {row.move.art_set for row in game.rows if isinstance(row.move, SetGrid) and row.move.art_set}

    def of_browser(self, browser: str) -> list[str]:
        return [stored.id for stored in finished.store().of_browser(browser)]

    def export(self, attachment_id: str) -> dict[str, Any] | None:
        if (found := finished.store().find(attachment_id)) is None:
            return None
        encoded = [base64.b64encode(jpeg).decode() for jpeg in finished.store().jpegs(found.id).values()]
        return {"id": found.id, "name": found.name, "kind": found.kind, "pictures": encoded}

    def read(self, exported: object) -> Store:
        return partial(_store, checked(exported))

    def share(self, connection: Connection, attachment_id: str, browser: str) -> None:
        list_art_set(connection, attachment_id, browser)


def checked(exported: object) -> WholeSet:
    """An exported set, ready to store. It keeps its id, which its games name."""
    try:
        given = ExportedArtSet.model_validate(exported)
        jpegs = [_safe(base64.b64decode(text, validate=True), given.kind) for text in given.pictures]
    except ValueError:
        raise UnreadableError(_("The art set in that file is damaged. Export it again.")) from None
    return WholeSet(given.id, finished.clean_name(given.name), given.kind, jpegs)


def _safe(picture: bytes, kind: Kind) -> bytes:
    """A server draws a stranger's picture again. On a phone, only the browser ever decodes it."""
    if not home().in_browser:
        return jobs.run(pictures.redrawn(picture, kind))
    if not picture.startswith(_JPEG_START):
        raise ValueError("Not a JPEG")
    return picture


def _store(whole: WholeSet, connection: Connection, holder: Holder) -> bool:
    store_set(connection, whole, NO_BROWSER)
    if holder.browser:
        return list_art_set(connection, whole.id, holder.browser)
    return holder.session_id is not None and keep_with_session(connection, whole.id, holder.session_id)
