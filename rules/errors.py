"""Errors whose message is a sentence for the player: it names the cause and, where it can, what to do."""

from collections.abc import Mapping
from typing import Self


class RuleError(ValueError):
    """Input that a game cannot accept. `codes` gives what a script would write for words in the message."""

    def __init__(self, *message: object, codes: Mapping[str, object] | None = None) -> None:
        super().__init__(*message)
        self.codes = dict(codes or {})

    def __str__(self) -> str:
        """The message for a program: "The ten of hearts (10H) is there twice." A page uses `for_players`."""
        message = super().__str__()
        for words, code in self.codes.items():
            message = message.replace(words, f"{words} ({code})", 1)
        return message

    def after(self, opening: str) -> Self:
        """The same error, with words in front that say where it is."""
        return type(self)(f"{opening}{for_players(self)}", codes=self.codes)


class UnreadableError(RuleError):
    """Input that cannot be understood, such as an unknown card."""


class IllegalError(RuleError):
    """Input that is understood but breaks a rule, such as one card given twice."""


def for_players(error: Exception | str) -> str:
    """An error's message without the codes that are for scripts."""
    return ValueError.__str__(error) if isinstance(error, RuleError) else str(error)
