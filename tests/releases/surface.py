"""What a release offers to programs besides its API: the flags of its commands."""

from threesomes.training.__main__ import main as training
from threesomes.webapp.cli import _commands


def flags():
    """Each command's flags."""
    commands = {"threesomes": _commands, "python -m threesomes.training": training}
    commands |= {f"threesomes {name}": command for name, command in _commands.commands.items()}
    return {
        name: sorted(flag for option in command.params for flag in option.opts if flag.startswith("-"))
        for name, command in commands.items()
    }
