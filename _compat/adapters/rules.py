"""For `threesomes.rules`."""

from collections.abc import Iterable, Sequence

from threesomes.rules.changes import Add, Change, follow
from threesomes.rules.game import PlayerId
from threesomes.rules.ledger import Ledger


def in_force(standing: Sequence[Change], changes: Iterable[Change]) -> tuple[Change, ...]:
    stack = list(standing)
    list(follow(stack, [], changes))
    return tuple(stack)


def live(players: Sequence[str], standing: Iterable[Change]) -> tuple[dict[PlayerId, str], list[Add]]:
    ledger = Ledger.of(players)
    ledger.enter(standing)
    return dict(ledger.names), ledger.entries
