"""`threesomes backup`: a checked copy of the SQLite database."""

from pathlib import Path

import click

from threesomes.webapp.cli.hosting import data_dir_option
from threesomes.webapp.serve.output import complain, one_line


@click.command()
@click.argument("file", type=Path)
@data_dir_option
def backup(file: Path, data_dir: Path | None) -> None:
    """Write a checked copy of the SQLite database to FILE, safely while people play."""
    from threesomes.webapp.settings import Settings, SettingsError
    from threesomes.webapp.storage.backup import BackupError, write_copy
    from threesomes.webapp.storage.connection import FILE_NAME

    try:
        settings = Settings.from_environment(data_dir=data_dir)
        if settings.database_url:
            raise BackupError("DATABASE_URL is set, so the games are in PostgreSQL. Back that up with pg_dump.")
        games, earlier_copy = write_copy(settings.data_dir / FILE_NAME, file)
    except (BackupError, SettingsError) as error:
        raise click.ClickException(str(error)) from None
    if earlier_copy:
        complain(f"The earlier {file} holds something that the new copy lacks, so it is kept as {earlier_copy}.")
    click.echo(one_line(f"Wrote {file} and checked it: {games:,} game{'' if games == 1 else 's'}."))
