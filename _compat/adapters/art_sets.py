"""For the shelf of art sets, which had its own SQL."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete

from threesomes.webapp.plumbing.identity import browser_id
from threesomes.webapp.storage import database
from threesomes.webapp.storage.art_sets import Kind, Pictures, create_set, store_set
from threesomes.webapp.storage.tables import art_sets
from threesomes.webapp.views.threed.artsets import shelf


def restore(exported: object) -> str:
    whole = shelf.checked(exported)
    with database().writing() as connection:
        store_set(connection, whole, browser_id())
    return whole.id


def remove(set_id: str) -> None:
    """For everybody, whoever asks."""
    with database().writing() as connection:
        connection.execute(delete(art_sets).where(art_sets.c.id == set_id))


def create(connection: Connection, set_id: str, kind: Kind, name: str | None) -> None:
    create_set(connection, set_id, browser_id(), kind, name)


def add_pictures(connection: Connection, set_id: str, jpegs: Sequence[bytes], first_place: int) -> None:
    Pictures(connection, set_id).add(jpegs, first_place)
