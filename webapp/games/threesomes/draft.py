"""The turn in hand: cards that this phone has entered, for one player at one point in the game, and not recorded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from flask import url_for

from threesomes.rules.cards import Card
from threesomes.rules.engine import Game
from threesomes.rules.game import PlayerId, StoredCard
from threesomes.rules.parsing import codes
from threesomes.rules.threesomes.game import THREESOMES, Table, Turn
from threesomes.rules.threesomes.gaps import may_have_missed
from threesomes.rules.threesomes.opponents import Play, app_play
from threesomes.rules.threesomes.scoring import SCRAP_SIZE, after_correction, find_threesomes
from threesomes.rules.threesomes.turns import Preview, preview
from threesomes.webapp import drafts, photos
from threesomes.webapp.drafts import Draft
from threesomes.webapp.games.threesomes import answers
from threesomes.webapp.games.threesomes.spotting import Answer, Board
from threesomes.webapp.photos import Spread

Stage = Literal["mend", "missed", "spot", "score"]


@dataclass(frozen=True)
class Progress:
    """How far a turn has got."""

    spread_id: str
    version: int
    """The game's version when the cards were entered."""
    player: PlayerId
    follows: int | None
    """The id of the last turn that was on record: this turn's point in the game."""
    claims: tuple[tuple[StoredCard, ...], ...] = ()
    revealed: bool = False
    """The spotting is over, and the answers have been shown."""
    hints: int = 0
    cards: tuple[StoredCard, ...] = ()
    """The cards as they stood at the last step, so that a claim can follow one that is corrected."""
    named: bool = False
    """Somebody gave the turn to this player, so it stays theirs whatever is put in before it."""
    nothing_missed: bool = False
    """The players say that no turn was missed, though more than three cards have changed."""


@dataclass(frozen=True)
class Pending:
    game: Game[Table, Turn]
    spread: Spread
    progress: Progress

    @classmethod
    def begin(cls, game: Game[Table, Turn], spread: Spread, player: PlayerId | None = None) -> Self:
        """Start on these cards. After a second look at the same table, the player and their claims still stand."""
        progress = Progress(spread.id, game.version, THREESOMES.to_play(game.position), follows=_last_turn(game))
        if earlier := cls.find(game):
            photos.put_away(earlier.spread.id)
        if earlier and earlier.caught_up() and not earlier.overtaken:
            progress = replace(progress, player=earlier.player, named=earlier.progress.named)
            if earlier.is_seen_again_in(spread):
                progress = replace(_followed(earlier.progress, spread), spread_id=spread.id)
        if player is not None:
            progress = replace(progress, player=player)
        return cls(game, spread, progress).keep(progress)

    @classmethod
    def find(cls, game: Game[Table, Turn]) -> Self | None:
        """This phone's turn in hand. Nothing is written."""
        progress = _draft(game).get()
        spread = photos.load(progress.spread_id) if progress else None
        if not (progress and spread):
            return None
        if progress.follows == _last_turn(game) and not progress.named:
            progress = replace(progress, player=THREESOMES.to_play(game.position))  # Earlier turns may have moved.
        return cls(game, spread, _followed(progress, spread))

    @property
    def player(self) -> PlayerId:
        return self.progress.player

    @property
    def spots(self) -> bool:
        """Whether the player does the spotting. One who has begun to goes on, though the house rule has changed."""
        return not self.play and (THREESOMES.spots(self.game.options, self.player) or bool(self.progress.claims))

    @cached_property
    def play(self) -> Play | None:
        """What the app does with these cards, if the turn is the app's."""
        return None if self.spread.fault else app_play(self.game, self.spread.cards, self.player)

    @property
    def points(self) -> int:
        if self.play:
            return self.play.points
        return self.board.points if self.spots else len(find_threesomes(self.spread.cards, self.board.run_points))

    @property
    def step(self) -> Stage:
        """Cards that cannot count are mended first; then missed turns are asked about; then spotting, and scoring."""
        if self.spread.fault:
            return "mend"
        if self.seems_to_skip:
            return "missed"
        is_over = self.progress.revealed or answers.shown(self.game, self.spread.cards)
        return "spot" if self.spots and not is_over else "score"

    @property
    def is_doubled(self) -> bool:
        """Whether these are the cards of the last turn on record."""
        return _same(self.spread.cards, self.game.state.pack.table)

    @property
    def seems_to_skip(self) -> bool:
        """Whether more cards have changed than the turns on record explain, and nobody has said why."""
        return not (self.progress.nothing_missed or self.overtaken) and may_have_missed(self.game, self.spread.cards)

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
        return preview(self.game.position, self.spread.cards, self.player, self.points)

    def entry(self) -> dict[str, object]:
        """The turn as `Game.add` takes it."""
        entry: dict[str, object] = {"player": self.game.names[self.player], "cards": codes(self.spread.cards)}
        entry["due"] = not self.progress.named
        if self.play:
            return entry | self.play.entry()
        return entry | {"claims": [codes(claim.cards) for claim in self.board.spotted]} if self.spots else entry

    def is_last(self, now: float) -> bool:
        """Whether recording it now would end the game."""
        return self.game.position.time_is_up(now) or self.preview.ends_game(self.points)

    def is_seen_again_in(self, spread: Spread) -> bool:
        """Whether too few of these cards are new for them to be another turn's."""
        return len(set(spread.cards) - set(self.spread.cards)) < SCRAP_SIZE + max(self.spread.missing, 0)

    def is_followed_by(self, spread: Spread) -> bool:
        """Whether these are plainly the next turn's cards: exactly three have changed, none of them in doubt."""
        gone, new = set(self.spread.cards) - set(spread.cards), set(spread.cards) - set(self.spread.cards)
        doubts = {spot.card for spot in (*self.spread.doubts, *spread.doubts)}
        scorable = not (self.overtaken or self.seems_to_skip or self.spread.fault or self.is_doubled)
        return scorable and len(gone) == len(new) == SCRAP_SIZE and not doubts & (gone | new)

    def caught_up(self) -> Self | None:
        """None if another phone has scored these very cards since."""
        since = (turn for row, turn in self.game.moves() if row.id > self.progress.version)
        return None if any(_same(turn.cards, self.spread.cards) for turn in since) else self

    def claim(self, tapped: Sequence[str]) -> tuple[Self, Answer]:
        board, answer = self.board.claim(tapped)
        if board == self.board:
            return self, answer
        return self.keep(replace(self.progress, claims=board.claims, hints=0)), answer

    def reveal(self) -> None:
        """End the spotting for good."""
        answers.show(self.game, self.board)
        self.keep(replace(self.progress, revealed=True))

    def given_to(self, player: PlayerId | None) -> Self:
        """Make this that player's turn, or whoever's is due, and the next in the game as it now stands."""
        due = THREESOMES.to_play(self.game.position)
        moved = replace(self.progress, version=self.game.version, follows=_last_turn(self.game))
        return self.keep(replace(moved, player=due if player is None else player, named=player not in (None, due)))

    def keep(self, progress: Progress) -> Self:
        """Take a step that can be undone."""
        progress = replace(progress, cards=self.spread.cards)
        _draft(self.game).put(progress, page=url_for("threesomes.turn", game_id=self.game.id))
        return replace(self, progress=progress)

    def throw_away(self) -> None:
        """Put the cards aside, in a way that can be undone."""
        photos.put_away(self.spread.id)
        _draft(self.game).put(None, page=url_for("threesomes.turn", game_id=self.game.id))

    def drop(self) -> None:
        """Forget the turn for good, and its photos with it."""
        drafts.discard(self.game.id)

    def drop_alone(self) -> None:
        """Forget the turn for good, but not the next turn's cards, which have been read already."""
        _draft(self.game).discard()
        photos.discard(self.spread.id)


def _draft(game: Game[Table, Turn]) -> Draft[Progress]:
    return Draft(game.id, "turn", Progress)


def _followed(progress: Progress, spread: Spread) -> Progress:
    """The progress with the cards as they are now: a claim follows a card that has been corrected."""
    claims = tuple(after_correction(claim, progress.cards, spread.cards) for claim in progress.claims)
    return replace(progress, claims=claims, cards=spread.cards)


def _last_turn(game: Game[Table, Turn]) -> int | None:
    return next((row.id for row in reversed(game.rows) if row.void is None and row.move is not None), None)


def _same(cards: Sequence[Card], others: Sequence[Card]) -> bool:
    return set(cards) == set(others)
