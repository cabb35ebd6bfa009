"""The command that writes the app as static files."""

from pathlib import Path

import click


@click.command("site")
@click.argument("folder", metavar="DIR", type=Path)
@click.option("--cache-dir", metavar="D", type=Path, help="Where downloads are kept.  [default: your cache folder]")
def site(folder: Path, cache_dir: Path | None) -> None:
    """Write the app as static files for any HTTPS host. A phone opens them once, and then needs no signal."""
    from threesomes.webapp.phone.building import write_site
    from threesomes.webapp.phone.downloads import BuildError

    try:
        download = write_site(folder, cache_dir, say=click.echo)
    except BuildError as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"Cannot write {error.filename or folder}: {error.strerror}.") from None
    click.echo(f"The site is in {folder}. Put it on any HTTPS host; a phone downloads {download / 1e6:.1f} MB, once.")
