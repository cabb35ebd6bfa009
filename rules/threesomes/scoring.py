"""Which three cards make a threesome, and why others do not."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Final, Literal

from threesomes.rules.cards import RANKS, SUIT_NAMES, Card
from threesomes.rules.errors import IllegalError, for_players
from threesomes.rules.messages import _
from threesomes.rules.parsing import in_order, named, parse_cards
from threesomes.rules.words import rank_plural

Kind = Literal["suit", "rank", "run"]

TABLE_SIZE: Final = 7
SCRAP_SIZE: Final = 3
MOST_POINTS: Final = {2: 40, 1: 35}
"""The most that seven cards can score, by what a suited run is worth: seven of one suit, in a row."""

_ACE_BOTH_ENDS = (*RANKS, "A")
_RUNS = {frozenset(run): run for run in zip(_ACE_BOTH_ENDS, _ACE_BOTH_ENDS[1:], _ACE_BOTH_ENDS[2:], strict=False)}


@dataclass(frozen=True, slots=True)
class Threesome:
    """One point: three cards and the rule they meet. A run's cards are in the run's order."""

    cards: tuple[Card, ...]
    kind: Kind


@dataclass(frozen=True, slots=True)
class Group:
    """Threesomes that are shown together, under a label such as "7 hearts", "3 sevens" or "Runs"."""

    kind: Kind
    label: str
    threesomes: tuple[Threesome, ...]

    @property
    def points(self) -> int:
        return len(self.threesomes)

    @property
    def cards(self) -> tuple[Card, ...]:
        return in_order([*{card for threesome in self.threesomes for card in threesome.cards}])


@dataclass(frozen=True, slots=True)
class Verdict:
    """A turn's claims, judged: a point for each threesome spotted, and a sentence for each claim refused."""

    spotted: tuple[Threesome, ...]
    missed: tuple[Threesome, ...]
    refusals: tuple[str, ...]


def kinds_of(first: Card, second: Card, third: Card, suited_run_points: int = 2) -> tuple[Kind, ...]:
    """The rules that three cards score under, a point each."""
    suited = first.suit == second.suit == third.suit
    if frozenset((first.rank, second.rank, third.rank)) in _RUNS:
        return ("run", "suit") if suited and suited_run_points == 2 else ("run",)
    if suited:
        return ("suit",)
    return ("rank",) if first.rank == second.rank == third.rank else ()


def find_threesomes(cards: Iterable[Card], suited_run_points: int = 2) -> tuple[Threesome, ...]:
    """Every threesome among the cards. There is one for each point, so a suited run is listed twice."""
    return tuple(
        Threesome(_in_run_order(three) if kind == "run" else three, kind)
        for three in combinations(in_order(cards), 3)
        for kind in kinds_of(*three, suited_run_points)
    )


def group_threesomes(threesomes: Iterable[Threesome]) -> tuple[Group, ...]:
    """The runs, then each suit, then each rank."""
    members: defaultdict[tuple[Kind, str], list[Threesome]] = defaultdict(list)
    for threesome in threesomes:
        card = threesome.cards[0]
        shared = {"run": "", "suit": SUIT_NAMES[card.suit], "rank": rank_plural(card.rank)}[threesome.kind]
        members[threesome.kind, shared].append(threesome)
    groups = []
    for (kind, shared), found in members.items():
        size = len({card for threesome in found for card in threesome.cards})
        label = _("{number} {cards}", number=size, cards=shared) if shared else _("Runs")
        groups.append(Group(kind, label, tuple(found)))
    return tuple(sorted(groups, key=lambda group: ("run", "suit", "rank").index(group.kind)))


def check_claim(
    claim: Iterable[Card],
    table: Collection[Card],
    claimed: Iterable[Iterable[Card]] = (),
    suited_run_points: int = 2,
) -> tuple[Threesome, ...]:
    """What a claim scores, given the turn's earlier claims. A refusal is an IllegalError that says why."""
    three = parse_cards(tuple(claim), count=3)
    for card in three:
        if card not in table:
            raise IllegalError(_("The {card} is not on the table.", card=card.name))
    threesomes = find_threesomes(three, suited_run_points)
    if not threesomes:
        raise IllegalError(_why_not(three), code="not_a_threesome")
    if any(set(earlier) == set(three) for earlier in claimed):
        raise IllegalError(_("That threesome has already been claimed."), code="claimed")
    return threesomes


def judge_claims(claims: Iterable[Sequence[Card]], table: Collection[Card], suited_run_points: int = 2) -> Verdict:
    """Judge claims of three cards each, in the order they were made. A wrong or repeated one costs nothing."""
    spotted: list[Threesome] = []
    refusals = []
    for claim in claims:
        try:
            spotted += check_claim(claim, table, [found.cards for found in spotted], suited_run_points)
        except IllegalError as refusal:
            refusals.append(_("No point for {cards}. {why}", cards=named(claim), why=for_players(refusal)))
    missed = tuple(found for found in find_threesomes(table, suited_run_points) if found not in spotted)
    return Verdict(tuple(spotted), missed, tuple(refusals))


def after_correction(some: Iterable[Card], before: Sequence[Card], after: Sequence[Card]) -> tuple[Card, ...]:
    """A claim or a scrap once the table has been corrected: each card that went gives way to the one that came."""
    gone, new = [card for card in before if card not in after], [card for card in after if card not in before]
    corrected = dict(zip(gone, new, strict=True)) if len(gone) == len(new) else {}
    return tuple(corrected.get(card, card) for card in some)


def check_scrap(scrap: Collection[Card], table: Collection[Card]) -> None:
    """Raises `IllegalError` unless these are three of the cards on the table."""
    if len(scrap) != SCRAP_SIZE:
        raise IllegalError(_("A scrap is three cards, not {number}.", number=len(scrap)))
    for card in scrap:
        if card not in table:
            raise IllegalError(
                _("The {card} cannot be scrapped: it is not on the table.", card=card.name),
                script_names={card.name: card},
            )


def _in_run_order(three: tuple[Card, ...]) -> tuple[Card, ...]:
    run = _RUNS[frozenset(card.rank for card in three)]
    return tuple(sorted(three, key=lambda card: run.index(card.rank)))


def _why_not(three: tuple[Card, ...]) -> str:
    ranks = {card.rank for card in three}
    if ranks == {"K", "A", "2"}:
        return _("King, ace, two is not a run: the ace is high or low, never both.")
    if len(ranks) == 2:
        return _("Not a threesome: only two share a rank, so it is neither three of a rank, a run nor one suit.")
    if len({card.suit for card in three}) == 2:
        return _("Not a threesome: only two share a suit, and the ranks are not in a row.")
    return _("Not a threesome: the suits differ, and the ranks are not in a row.")
