"""`threesomes sessions`: every session in the database, for whoever has lost the way to theirs."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Final

import click

from threesomes.webapp.cli.hosting import data_dir_option
from threesomes.webapp.serve.output import complain, one_line

if TYPE_CHECKING:
    from threesomes.webapp.settings import Settings

_SESSIONS_AT_ONCE: Final = 500

_Line = tuple[float, str, str]
"""A time, a description and a link."""


@click.command()
@data_dir_option
@click.option("--groups", is_flag=True, help="List the groups instead, each with its organisers' link.")
def sessions(data_dir: Path | None, groups: bool) -> None:
    """List every session, the last played first: its date, name, players and link."""
    from threesomes.webapp.app import create_app
    from threesomes.webapp.settings import Settings, SettingsError
    from threesomes.webapp.storage.connection import FILE_NAME

    try:
        settings = Settings.from_environment(data_dir=data_dir)
        if not settings.database_url and not (settings.data_dir / FILE_NAME).exists():
            raise SettingsError(f"There is no database in {settings.data_dir}. Name its folder with --data-dir.")
        app = create_app(settings)
    except SettingsError as error:
        raise click.ClickException(str(error)) from None
    with app.test_request_context(base_url=_address(settings)):
        lines = list(_groups() if groups else _sessions())
    for at, description, link in lines:
        click.echo(f"{datetime.fromtimestamp(at):%Y-%m-%d}  {one_line(description)}  {link}")
    if not lines:
        complain(f"There are no {'groups' if groups else 'sessions'} yet.")


def _sessions() -> Iterator[_Line]:
    from flask import url_for

    from threesomes.webapp.sessions.lists import with_records
    from threesomes.webapp.storage import session_store

    listings = session_store().list_all()
    for start in range(0, len(listings), _SESSIONS_AT_ONCE):
        for listed in with_records(listings[start : start + _SESSIONS_AT_ONCE]):
            players = ", ".join(standing.name for standing in listed.record.standings)
            link = url_for("sessions.show", session_id=listed.session.id, _external=True)
            yield listed.record.started_at, f"{listed.session.name or '(no name)'}: {players}", link


def _groups() -> Iterator[_Line]:
    from flask import url_for

    from threesomes.webapp.storage import group_store

    for group in group_store().list_all():
        yield group.created_at, group.name, url_for("groups.show", group_id=group.id, _external=True)


def _address(settings: "Settings") -> str:
    """Where a phone would find a server that was started with these settings."""
    from threesomes.webapp.http.network import lan_addresses, origin

    hosts = (lan_addresses() or ["localhost"]) if settings.host in ("0.0.0.0", "::") else [settings.host]
    return (settings.public_origin or origin("http", hosts[0], settings.port)) + settings.prefix
