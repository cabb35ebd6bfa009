"""A code that lists one browser's sessions, groups and attachments for another. Neither learns the other's cookie."""

import re
import secrets
import time
from dataclasses import dataclass
from typing import Final

from threesomes.rules.errors import IllegalError
from threesomes.rules.messages import _
from threesomes.webapp.sessions.file_format import attachment_kinds
from threesomes.webapp.storage import database, fold_copies, group_store, session_store, transfer_store

LIFE_MINUTES: Final = 10

# Crockford's base 32 has no letter that could be taken for another. Twenty of them are 100 random bits.
_LETTERS: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD: Final = str.maketrans("OIL", "011")
_LENGTH: Final = 20
_BLOCK: Final = 4


class SpentCodeError(LookupError):
    def __init__(self) -> None:
        super().__init__(
            _(
                "That code does not work. A code works once, and for {minutes} minutes: "
                "check it, or get a new one on the phone that has the games.",
                minutes=LIFE_MINUTES,
            )
        )


@dataclass(frozen=True, slots=True)
class Belongings:
    """How much a browser has."""

    sessions: int
    groups: int
    attachments: dict[str, int]
    """By their field in an exported file."""


def belongings_of(browser: str) -> Belongings:
    attachments = {kind.field: len(kind.of_browser(browser)) for kind in attachment_kinds()}
    return Belongings(session_store().count_for(browser), len(group_store().of_browser(browser)), attachments)


def new_code(browser: str) -> tuple[str, float]:
    """A code and when it expires. Any earlier code of this browser's stops working."""
    code = _in_blocks("".join(secrets.choice(_LETTERS) for _ in range(_LENGTH)))
    expires_at = time.time() + 60 * LIFE_MINUTES
    transfer_store().offer(browser, code, expires_at)
    return code, expires_at


def read_code(typed: str) -> str | None:
    """A code as it was given out, from however it was typed."""
    letters = re.sub(r"[\W_]", "", typed).upper().translate(_MISREAD)
    return _in_blocks(letters) if re.fullmatch(f"[{_LETTERS}]{{{_LENGTH}}}", letters) else None


def giver_of(typed: str) -> str:
    """The browser that made a code. Asking changes nothing."""
    if (giver := transfer_store().giver(read_code(typed) or "")) is None:
        raise SpentCodeError
    return giver


def redeem(typed: str, taker: str) -> Belongings:
    """Use a code up, and say what it brought."""
    giver = giver_of(typed)
    if giver == taker:
        raise IllegalError(_("That code was made here. Enter it on the other phone."))
    brought = belongings_of(giver)
    attachments = [(kind, attachment_id) for kind in attachment_kinds() for attachment_id in kind.of_browser(giver)]
    with database().writing() as connection:
        if not transfer_store().redeem(connection, read_code(typed) or "", giver, taker):
            raise SpentCodeError
        for kind, attachment_id in attachments:
            kind.share(connection, attachment_id, taker)
    fold_copies(taker)
    return brought


def _in_blocks(letters: str) -> str:
    return "-".join(letters[start : start + _BLOCK] for start in range(0, _LENGTH, _BLOCK))
