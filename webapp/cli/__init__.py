"""The `threesomes` command. Each sub-command imports what it needs, so that scoring typed cards starts quickly."""

import io
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from threesomes.webapp.cli.backup import backup
from threesomes.webapp.cli.cards import evaluate, read, score
from threesomes.webapp.cli.hosting import serve
from threesomes.webapp.cli.sessions import sessions
from threesomes.webapp.cli.site import site
from threesomes.webapp.cli.watch import watch
from threesomes.webapp.serve.output import complain

_OWN_FLAGS = ("-h", "--help", "--version")


@click.group(
    commands=[serve, read, score, evaluate, watch, site, backup, sessions],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="threesomes")
def _commands() -> None:
    """Photograph the cards on the table; get the score and the best scrap. With no command, runs the app."""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command. Any failure is one line on standard error."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in _OWN_FLAGS):
        given.insert(0, "serve")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that lacks a character must not stop the app.
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(_commands.main(given, prog_name="threesomes", standalone_mode=False) or 0)
    except click.ClickException as error:
        complain(error.format_message())
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(130)
