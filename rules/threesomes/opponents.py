"""The app as a player, at three strengths. The same game, turn and cards always get the same play."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Final

from threesomes.rules.cards import Card
from threesomes.rules.engine import Game
from threesomes.rules.game import PlayerId
from threesomes.rules.messages import _, ngettext, pgettext
from threesomes.rules.options import Options
from threesomes.rules.parsing import codes, in_order, named
from threesomes.rules.threesomes.dealing import luck, shuffled
from threesomes.rules.threesomes.game import Table, Turn
from threesomes.rules.threesomes.hints import Claim, as_claims
from threesomes.rules.threesomes.options import of_player
from threesomes.rules.threesomes.scoring import SCRAP_SIZE, find_threesomes
from threesomes.rules.threesomes.turns import Preview, preview

Tactic = Callable[[Preview, Random], Sequence[Card]]
"""A way to choose the scrap."""


def careless(seen: Preview, rng: Random) -> Sequence[Card]:
    """Any three cards."""
    return shuffled(seen.cards, rng)[:SCRAP_SIZE]


def published(seen: Preview, rng: Random) -> Sequence[Card]:
    """The tactic of the published rules: the three cards that were in most threesomes, ties at random."""
    uses = Counter(card for threesome in find_threesomes(seen.cards) for card in threesome.cards)
    return sorted(shuffled(seen.cards, rng), key=lambda card: -uses[card])[:SCRAP_SIZE]


def advised(seen: Preview, rng: Random) -> Sequence[Card]:
    """The best scrap."""
    return seen.analysis.best.cards


@dataclass(frozen=True, slots=True)
class Strength:
    name: str
    finds: float
    """The chance of spotting each threesome."""
    tactic: Tactic
    how: str = ""
    """How it plays, in a few words."""


STRENGTHS: Final[Mapping[int, Strength]] = {
    1: Strength(pgettext("an opponent", "Easy"), 0.5, careless, _("Misses half, and scraps anything")),
    2: Strength(pgettext("an opponent", "Medium"), 0.8, published, _("Misses a few")),
    3: Strength(pgettext("an opponent", "Hard"), 1.0, advised, _("Misses nothing, and scraps the best")),
}


@dataclass(frozen=True, slots=True)
class Play:
    """What the app does with seven cards. There is no `scrap` if the turn ends the game."""

    cards: tuple[Card, ...]
    found: tuple[Claim, ...]
    scrap: tuple[Card, ...]

    @property
    def points(self) -> int:
        return sum(claim.points for claim in self.found)

    def entry(self) -> dict[str, object]:
        """The turn as `Game.add` takes it, for whoever is due."""
        entry: dict[str, object] = {"cards": codes(self.cards), "claims": [codes(claim.cards) for claim in self.found]}
        return entry | {"scrap": codes(self.scrap)} if self.scrap else entry


def strength_of(options: Options, player: PlayerId) -> Strength | None:
    """None for a person."""
    return STRENGTHS.get(of_player(options, "opponents", player))


def app_play(game: Game[Table, Turn], cards: Sequence[Card], player: PlayerId | None = None) -> Play | None:
    """The app's next turn with these cards, for `player` or whoever is due. None if that is a person."""
    player = game.to_play if player is None else player
    strength = None if player is None else strength_of(game.options, player)
    return play_as(strength, game, cards, player) if strength else None


def play_as(strength: Strength, game: Game[Table, Turn], cards: Sequence[Card], player: PlayerId | None = None) -> Play:
    """The next turn at this strength. The order in which the cards lie makes no difference."""
    seen = preview(game.position, in_order(cards), player)
    rng = luck(game, f"turn {len(game.moves())} {codes(seen.cards)}")
    claims = as_claims(find_threesomes(cards, game.options["suited_run_points"]))
    play = Play(tuple(cards), tuple(claim for claim in claims if rng.random() < strength.finds), ())
    if seen.ends_game(play.points):
        return play
    return replace(play, scrap=in_order(strength.tactic(replace(seen, scored=play.points), rng)))


def says(name: str, points: int, scrap: Sequence[Card]) -> str:
    """The app's turn in words, for those who move its cards."""
    if not scrap:
        return ngettext("{name} found {count} point.", "{name} found {count} points.", points, name=name)
    return ngettext(
        "{name} found {count} point. Scrap {cards}.",
        "{name} found {count} points. Scrap {cards}.",
        points,
        name=name,
        cards=named(scrap),
    )
