"""Why storage refuses a request. What can go wrong with the database itself is in `failures`."""

from typing import Final

from threesomes.rules.errors import RuleError
from threesomes.rules.messages import _

Thing = str
"""What was looked for, such as "game"."""

_NOT_FOUND: Final = {
    "game": _("There is no such game. It may be in the bin, or its id may be cut short."),
    "session": _("There is no such session. It may be in the bin, or its id may be cut short."),
    "group": _("There is no such group. It may be in the bin, or its id may be cut short."),
    "bin": _("That is not in the bin. It may have been brought back, or removed for good."),
}


class NotFoundError(LookupError):
    code = "not_found"

    def __init__(self, thing: Thing) -> None:
        other = f"There is no such {thing}. It may have been deleted, or its id may be cut short."
        super().__init__(_NOT_FOUND.get(thing, other))


class StaleError(RuleError):
    """The game changed after the version that this write was meant for."""

    code = "stale"


class NotAllowedError(Exception):
    """The caller has a session's link, and this takes an owner."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code
