"""The names of sessions and groups."""

from typing import Final

from threesomes.rules.messages import _
from threesomes.rules.values import clean_text

LONGEST_NAME: Final = 60


def read_session_name(name: str | None) -> str | None:
    """A session need not have a name."""
    return clean_text(name, _("The session's name"), LONGEST_NAME) if name and not name.isspace() else None


def read_group_name(name: object) -> str:
    return clean_text(name, _("The group's name"), LONGEST_NAME)
