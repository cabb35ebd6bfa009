"""The commands of whoever runs the server. They import the app only when they run."""

from pathlib import Path

import click

data_dir_option = click.option(
    "--data-dir", metavar="D", type=Path, help="Where games are kept.  [default: your data folder]"
)


@click.command()
@click.option("--host", metavar="H", help="The address to listen on.  [default: 0.0.0.0, all of them]")
@click.option("--port", metavar="P", type=int, help="The port, or 0 for any free one.  [default: 8000]")
@click.option(
    "--https-port",
    metavar="P",
    type=int,
    help="Also serve HTTPS there, for phones' cameras.  [default: 8443, or the next that is free]",
)
@click.option("--no-https", is_flag=True, help="Serve plain HTTP alone.")
@data_dir_option
def serve(host: str | None, port: int | None, https_port: int | None, no_https: bool, data_dir: Path | None) -> None:
    """Run the app, and print the address for a phone."""
    from threesomes.webapp.serve import server
    from threesomes.webapp.settings import Settings, SettingsError

    https = False if no_https else True if https_port is not None else None
    try:
        server.serve(
            Settings.from_environment(host=host, port=port, data_dir=data_dir, https_port=https_port, https=https)
        )
    except SettingsError as error:
        raise click.ClickException(str(error)) from None
