"""Errors that carry a code for programs, and a message for the player that names the cause and what to do."""

from collections.abc import Mapping
from typing import Any, Self

from threesomes.rules.messages import Message, joined


class RuleError(ValueError):
    """Input that a game cannot accept.

    Give a `code` where a program must tell this error from others of its class. `script_names` gives what a script
    would write for words in the message: {"ten of hearts": "10H"}.
    """

    code = "refused"

    def __init__(
        self, message: str = "", *, code: str | None = None, script_names: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code
        self.script_names = dict(script_names or {})

    @property
    def values(self) -> Mapping[str, Any]:
        """What the message names: {"name": "Ana"}."""
        return self.message.values if isinstance(self.message, Message) else {}

    def __str__(self) -> str:
        """The message for a program: "The ten of hearts (10H) is there twice." A page shows `message`."""
        text = str(self.message)
        for words, name in self.script_names.items():
            text = text.replace(words, f"{words} ({name})", 1)
        return text

    def after(self, opening: str) -> Self:
        """The same error, with words in front that say where it is."""
        return type(self)(joined([opening, self.message], ""), code=self.code, script_names=self.script_names)


class UnreadableError(RuleError):
    """Input that cannot be understood, such as an unknown card."""

    code = "unreadable"


class IllegalError(RuleError):
    """Input that is understood but breaks a rule, such as one card given twice."""

    code = "illegal"


def for_players(error: Exception | str) -> str:
    """The message of any error, as it was raised, so that a page can translate it."""
    if isinstance(error, str):
        return error
    return error.args[0] if error.args and isinstance(error.args[0], str) else str(error)
