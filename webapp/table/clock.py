"""The time in a game with a time limit, which runs on steadily when the machine's clock is changed."""

import sys
import time
from collections import deque
from datetime import UTC, datetime
from typing import Any, Final

from threesomes.rules.engine import Game

# A phone's steady clock stops while its screen is locked, so there only a long leap is taken for a jump.
_LONGEST_STEP_SECONDS: Final = 45 * 60 if sys.platform == "emscripten" else 2 * 60
_DRIFT_SECONDS: Final = 2
_FURTHEST_BACK_SECONDS: Final = 24 * 3600
_JUMPS_KEPT: Final = 8


class GameClock:
    """Notices each jump of the wall clock. A game then goes on by the clock as it stood when it was last played."""

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()
        self._corrections: deque[float] = deque(maxlen=_JUMPS_KEPT)
        """What to add to the wall clock to get each of its earlier settings."""

    def correction(self, last_played: float) -> float:
        """The seconds to add to the wall clock, for a game whose last entry bears this time."""
        wall = time.time()
        offset = wall - time.monotonic()
        jump, self._offset = offset - self._offset, offset
        if not -_DRIFT_SECONDS < jump < _LONGEST_STEP_SECONDS:
            self._corrections = deque([*(old - jump for old in self._corrections), -jump], _JUMPS_KEPT)
        fitting = [one for one in (0.0, *self._corrections) if wall + one >= last_played - _DRIFT_SECONDS]
        if not fitting and last_played - wall < _FURTHEST_BACK_SECONDS:  # It was put back while the app was off.
            fitting = [last_played - wall]
            self._corrections.extend(fitting)
        return min(fitting, default=0.0)


_CLOCK: Final = GameClock()


def correction(game: Game[Any, Any]) -> float:
    """How far this game's times are ahead of the wall clock."""
    if game.deadline is None and not game.paused:
        return 0.0
    return _CLOCK.correction(max([game.setup.started_at, *(row.at for row in game.rows)]))


def now(game: Game[Any, Any]) -> float:
    """The time to give an entry of this game, in seconds since 1970."""
    return time.time() + correction(game)


def moment(seconds: float) -> datetime:
    """A stored time in UTC. Pages leave it to the phone to show its own time of day."""
    return datetime.fromtimestamp(int(seconds), UTC)
