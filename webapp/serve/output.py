"""Writing to a terminal."""

import click


def one_line(text: str) -> str:
    """Text that a file's name cannot break across lines or fill with terminal codes."""
    return "".join(char if char.isprintable() else " " for char in text)


def complain(message: str) -> None:
    click.echo(f"threesomes: {one_line(message)}", err=True)
