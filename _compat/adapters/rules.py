"""For `threesomes.rules`."""

from collections.abc import Iterable, Sequence

from threesomes.rules.changes import Change, follow


def in_force(standing: Sequence[Change], changes: Iterable[Change]) -> tuple[Change, ...]:
    stack = list(standing)
    list(follow(stack, [], changes))
    return tuple(stack)
