"""The turn in hand: cards that this phone has entered, for one player at one point in the game, and not recorded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from threesomes.rules.cards import Card
from threesomes.rules.engine import Game
from threesomes.rules.game import PlayerId
from threesomes.rules.parsing import codes
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.scoring import SCRAP_SIZE, after_correction
from threesomes.rules.threesomes.turns import Preview, preview
from threesomes.webapp import photos
from threesomes.webapp.games.threesomes import trail
from threesomes.webapp.games.threesomes.spotting import Answer, Board
from threesomes.webapp.games.threesomes.trail import Progress, Step, Trail
from threesomes.webapp.photos import Spread

Stage = Literal["mend", "spot", "score"]


def next_step(spread: Spread, *, spots: bool, revealed: bool) -> Stage:
    """Cards that cannot count are mended first; then a player who spots does so; then the turn is scored."""
    if spread.fault:
        return "mend"
    return "spot" if spots and not revealed else "score"


@dataclass(frozen=True)
class Pending:
    game: Game[Table, Turn]
    spread: Spread
    progress: Progress

    @classmethod
    def begin(cls, game: Game[Table, Turn], spread: Spread, player: PlayerId | None = None) -> Self:
        """Start on these cards. After a second look at the same table, the player and their claims still stand."""
        progress = Progress(spread.id, game.version, THREESOMES.to_play(game.position), follows=_last_turn(game))
        if (earlier := cls.find(game)) and not earlier.caught_up():
            earlier.drop()
        elif earlier and not earlier.overtaken:
            progress = replace(progress, player=earlier.player)
            if earlier.is_seen_again_in(spread):
                progress = replace(_followed(earlier.progress, spread), spread_id=spread.id)
        if player is not None:
            progress = replace(progress, player=player)
        return cls(game, spread, progress).keep(progress, "the cards")

    @classmethod
    def find(cls, game: Game[Table, Turn]) -> Self | None:
        """This phone's turn in hand. Nothing is written."""
        progress = trail.load(game.id).now.progress
        spread = photos.load(progress.spread_id) if progress else None
        return cls(game, spread, _followed(progress, spread)) if progress and spread else None

    @property
    def player(self) -> PlayerId:
        return THREESOMES.to_play(self.game.position) if self.progress.player is None else self.progress.player

    @property
    def spots(self) -> bool:
        """Whether the player does the spotting. One who has begun to goes on, though the house rule has changed."""
        return THREESOMES.spots(self.game.position.options, self.player) or bool(self.progress.claims)

    @property
    def step(self) -> Stage:
        return next_step(self.spread, spots=self.spots, revealed=self.progress.revealed)

    @property
    def overtaken(self) -> bool:
        """Whether the game is no longer at the point where these cards were entered."""
        return self.progress.follows != _last_turn(self.game) or self.player not in self.game.position.seated

    @property
    def version(self) -> int:
        """The version to record it against. Changes that leave its point in the game alone do not stand in its way."""
        return self.progress.version if self.overtaken else self.game.version

    @cached_property
    def board(self) -> Board:
        run_points = self.game.position.options["suited_run_points"]
        return Board(self.spread.cards, self.progress.claims, self.progress.hints, run_points)

    @cached_property
    def preview(self) -> Preview:
        return preview(self.game.position, self.spread.cards, self.player, self.board.points if self.spots else None)

    def entry(self) -> dict[str, object]:
        """The turn as `Game.add` takes it."""
        entry: dict[str, object] = {"player": self.game.names[self.player], "cards": codes(self.spread.cards)}
        return entry | {"claims": [codes(claim.cards) for claim in self.board.spotted]} if self.spots else entry

    def is_last(self, now: float) -> bool:
        """Whether recording it now would end the game."""
        scored = self.board.points if self.spots else self.preview.analysis.points
        return self.game.position.time_is_up(now) or self.preview.ends_game(scored)

    def is_seen_again_in(self, spread: Spread) -> bool:
        """Whether too few of these cards are new for them to be another turn's."""
        return len(set(spread.cards) - set(self.spread.cards)) < SCRAP_SIZE + max(self.spread.missing, 0)

    def is_followed_by(self, spread: Spread) -> bool:
        """Whether these are plainly the next turn's cards: exactly three have changed, none of them in doubt."""
        gone, new = set(self.spread.cards) - set(spread.cards), set(spread.cards) - set(self.spread.cards)
        doubts = {spot.card for spot in (*self.spread.doubts, *spread.doubts)}
        scorable = not (self.overtaken or self.spread.fault or _same(self.spread.cards, self.game.state.pack.table))
        return scorable and len(gone) == len(new) == SCRAP_SIZE and not doubts & (gone | new)

    def caught_up(self) -> Self | None:
        """None if another phone has scored these very cards since."""
        since = (turn for row, turn in self.game.moves() if row.id > self.progress.version)
        return None if any(_same(turn.cards, self.spread.cards) for turn in since) else self

    def claim(self, tapped: Sequence[str]) -> tuple[Self, Answer]:
        claim, answer = self.board.judge(tapped)
        if claim is None:
            return self, answer
        return self.keep(replace(self.progress, claims=(*self.progress.claims, claim), hints=0), "the claim"), answer

    def given_to(self, player: PlayerId) -> Self:
        """Make this that player's turn, and the next in the game as it now stands."""
        moved = replace(self.progress, player=player, version=self.game.version, follows=_last_turn(self.game))
        return self.keep(moved, "the change of player")

    def keep(self, progress: Progress, what: str = "the last step") -> Self:
        """Take a step that can be undone."""
        progress = replace(progress, spots=self.spread.spots)
        if progress != (so_far := _trail(self.game)).now.progress:
            _save(self.game, so_far.then(Step(progress, what)))
        return replace(self, progress=progress)

    def throw_away(self) -> None:
        """Put the cards aside, in a way that can be undone."""
        _save(self.game, _trail(self.game).then(Step(None, "throwing the cards away")))

    def drop(self) -> None:
        """Forget the turn for good, and its photo with it."""
        trail.forget(self.game.id)


def to_undo(game: Game[Table, Turn]) -> str | None:
    """What undo would take back from the turn in hand, if anything."""
    so_far, pending = _trail(game), Pending.find(game)
    in_reach = not game.finished and (pending.caught_up() if pending else so_far.version == game.version)
    return so_far.now.what if so_far.at and in_reach else None


def to_redo(game: Game[Table, Turn]) -> str | None:
    so_far = _trail(game)
    undone = so_far.steps[so_far.at + 1 :]
    if not undone or not (so_far.now.progress or undone[0].progress):
        return None
    follows = next(step.progress.follows for step in (so_far.now, *undone) if step.progress)
    return undone[0].what if so_far.now.progress or follows == _last_turn(game) else None


def retrace(game: Game[Table, Turn], by: Literal[-1, 1]) -> None:
    """Go one step back or forward. Ask `to_undo` or `to_redo` first."""
    so_far = _trail(game)
    moved = replace(so_far, at=so_far.at + by)
    if (progress := moved.now.progress) and (spread := photos.load(progress.spread_id)):
        photos.save(replace(spread, spots=progress.spots))
    _save(game, moved)


def _trail(game: Game[Table, Turn]) -> Trail:
    """Cards are corrected on a page that knows nothing of turns, so a correction becomes a step here."""
    so_far, pending = trail.load(game.id), Pending.find(game)
    if pending and pending.progress != so_far.now.progress:
        return so_far.then(Step(pending.progress, "the change of cards"))
    return so_far


def _save(game: Game[Table, Turn], so_far: Trail) -> None:
    trail.save(game.id, replace(so_far, version=game.version))


def _followed(progress: Progress, spread: Spread) -> Progress:
    """The progress with the cards as they are now: a claim follows a card that has been corrected."""
    before = [spot.card for spot in progress.spots]
    claims = tuple(after_correction(claim, before, spread.cards) for claim in progress.claims)
    return replace(progress, claims=claims, spots=spread.spots)


def _last_turn(game: Game[Table, Turn]) -> int | None:
    return next((row.id for row in reversed(game.rows) if row.void is None and row.move is not None), None)


def _same(cards: Sequence[Card], others: Sequence[Card]) -> bool:
    return set(cards) == set(others)
