"""Errors whose message is a sentence for the player: it names the cause and, where it can, what to do."""


class RuleError(ValueError):
    """Input that a game cannot accept."""


class UnreadableError(RuleError):
    """Input that cannot be understood, such as an unknown card."""


class IllegalError(RuleError):
    """Input that is understood but breaks a rule, such as one card given twice."""
