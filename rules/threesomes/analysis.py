"""Everything there is to say about seven cards: points, threesomes, scraps, and the reason for the best."""

from collections import Counter
from dataclasses import dataclass
from typing import Final

from threesomes.rules.cards import SUIT_NAMES, Card
from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.messages import _, ngettext
from threesomes.rules.options import read_options
from threesomes.rules.parsing import check_apart, codes, parse_cards
from threesomes.rules.threesomes.advice import FULL_PACK, Scrap, is_end_game, pack_is_empty, rank_scraps
from threesomes.rules.threesomes.options import MAX_TARGET, OPTIONS
from threesomes.rules.threesomes.scoring import TABLE_SIZE, Group, Threesome, find_threesomes, group_threesomes
from threesomes.rules.values import whole_number
from threesomes.rules.words import listed, percent, plural

NEXT_PLAYER: Final = _("the next player")


@dataclass(frozen=True, slots=True)
class Analysis:
    """Seven cards, scored. `scraps` holds all 35, best first."""

    cards: tuple[Card, ...]
    threesomes: tuple[Threesome, ...]
    scraps: tuple[Scrap, ...]
    reshuffles: bool
    needs: int | None
    suited_run_points: int

    @property
    def points(self) -> int:
        return len(self.threesomes)

    @property
    def groups(self) -> tuple[Group, ...]:
        return group_threesomes(self.threesomes)

    @property
    def best(self) -> Scrap:
        return self.scraps[0]

    def reason(self, next_player: str = NEXT_PLAYER, *, to_draw: bool = False) -> str:
        """Why the best scrap is best, in a line. `to_draw` says that what they need would only bring them level."""
        if self.needs is None or not is_end_game(self.scraps):
            values = {"name": next_player, "points": self.best.expected, "why": self._what_stays()}
            if self.reshuffles:
                return _("Leaves {name} about {points:.1f} points after the reshuffle: {why}.", **values)
            return _("Leaves {name} about {points:.1f} points: {why}.", **values)
        goal = ngettext("the {count} point they need", "the {count} points they need", self.needs)
        if to_draw:
            goal = ngettext(
                "the {count} point they need to draw level", "the {count} points they need to draw level", self.needs
            )
        if self.best.chance == 1:
            return _("No scrap keeps {name} from {goal}, if they spot everything.", name=next_player, goal=goal)
        chance = _("hardly any chance") if self.best.chance else _("no chance")
        if self.best.is_risky:
            chance = _("the least chance ({percent})", percent=percent(self.best.chance or 0))
        if self.reshuffles:
            return _(
                "Leaves {name} {chance} of {goal} after the reshuffle.", name=next_player, chance=chance, goal=goal
            )
        return _("Leaves {name} {chance} of {goal}.", name=next_player, chance=chance, goal=goal)

    def to_json(self) -> dict[str, object]:
        """The reply of the API's `analyse` route."""
        return {
            "cards": codes(self.cards),
            "points": self.points,
            "threesomes": [{"cards": codes(found.cards), "kind": found.kind} for found in self.threesomes],
            "scraps": [
                {"cards": codes(scrap.cards), "expected": round(scrap.expected, 4)}
                | ({} if scrap.chance is None else {"chance": round(scrap.chance, 6)})
                for scrap in self.scraps
            ],
            "reason": str(self.reason()),
        }

    def _what_stays(self) -> str:
        kept = self.best.kept
        if surviving := len(find_threesomes(kept, self.suited_run_points)):
            return _("only {some} of these {all} points will score again", some=surviving, all=self.points)
        suits = Counter(card.suit for card in kept)
        paired = [_("two {suit}", suit=SUIT_NAMES[suit]) for suit, count in suits.items() if count > 1]
        stays = _("no two cards that stay share a suit")
        if paired:
            stays = _("only {pairs} stay to build a suit on", pairs=listed(paired))
        return _("it breaks every threesome, and {what_stays}", what_stays=stays) if self.points else stays


def analyse(
    cards: object, *, scrapped: object = (), options: object = None, pack_left: object = None, needs: object = None
) -> Analysis:
    """Check input as it came from a user or a script, and analyse it. Whatever is wrong is a RuleError.

    `scrapped` are the cards known to be out of the pack, `pack_left` the size of the pack where some scraps are
    unknown, and `needs` the points that the next player lacks.
    """
    if cards is None:
        raise UnreadableError('Give the seven cards as "cards".')
    table = parse_cards(cards, count=TABLE_SIZE)
    gone = parse_cards(() if scrapped is None else scrapped, what="the scrapped cards")
    check_apart({"the seven cards": table, "the scrapped cards": gone})
    left = _read_pack_left(pack_left, gone)
    lacking = None if needs is None else whole_number(needs, "“needs”", 1, MAX_TARGET)
    suited_run_points = read_options(OPTIONS, options)["suited_run_points"]
    return Analysis(
        cards=table,
        threesomes=find_threesomes(table, suited_run_points),
        scraps=rank_scraps(table, gone, pack_left=left, needs=lacking, suited_run_points=suited_run_points),
        reshuffles=pack_is_empty(gone, left),
        needs=lacking,
        suited_run_points=suited_run_points,
    )


def _read_pack_left(value: object, scrapped: tuple[Card, ...]) -> int:
    most = FULL_PACK - len(scrapped)
    left = most if value is None else whole_number(value, "“pack_left”", 0, FULL_PACK)
    if left > most:
        raise IllegalError(f"pack_left is {left}, but with {len(scrapped)} scrapped the pack holds {most} at most.")
    if 0 < left < 3:
        cause = f"With {len(scrapped)} scrapped the pack holds" if value is None else "pack_left is"
        raise IllegalError(f"{cause} {plural(left, 'card')}: too few to draw three, but not empty. Count again.")
    return left
