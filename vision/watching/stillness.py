"""Choose the frames to read: one when the picture has changed and come to rest, and more only on request.

A page does the same in `watch-stillness.js`, with these numbers, so that other frames never leave the phone.
"""

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from threesomes.vision.imaging import Pixels, imaging

Area = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of the frame."""

WHOLE_FRAME: Final[Area] = (0, 0, 1, 1)


@dataclass(frozen=True)
class Limits:
    columns: int = 96
    rows: int = 54
    """The size of the grey copies that are compared."""
    exposure: int = 100
    darkest: int = 20
    """Each copy is brought to this mean level, unless it is so dark that only its noise would be brightened."""
    interval: float = 0.15
    """The least seconds between two copies."""
    moving_level: int = 12
    moving_share: float = 0.006
    """The picture is moving if this share of it has changed by more than so many grey levels since the last copy."""
    changed_level: int = 22
    changed_share: float = 0.002
    """The same, since the last frame that was read: for a change that was too slow or too small to be movement."""
    tremble: float = 0.35
    """A shift by this much of a copy's pixel is the table trembling, and changes nothing."""
    restless: float = 8.0
    restless_interval: float = 2.0
    """A picture that has not rested for so many seconds is read all the same, at this interval."""


LIMITS: Final = Limits()

Grey = NDArray[np.float32]


def grey_copy(frame: Pixels) -> Grey:
    """Small enough that noise and a trembling table average out, and evenly exposed, so that light is no change."""
    step = max(1, len(frame) // (4 * LIMITS.rows))
    sparse = np.ascontiguousarray(frame[::step, ::step])
    grey = imaging().shrunk(sparse, (LIMITS.columns, LIMITS.rows)).mean(axis=2, dtype=np.float32)
    return np.asarray(grey * (LIMITS.exposure / max(float(grey.mean()), LIMITS.darkest)), np.float32)


class Stillness:
    """Show it a copy whenever it is `due`, and tell it what came of each frame that it `wants`. Time starts at 0."""

    def __init__(self) -> None:
        self._area = WHOLE_FRAME
        self._last: Grey | None = None
        self._last_read: Grey | None = None
        self._moving = self._stirred = True
        self._now = -np.inf
        self._read_at = self._calm_at = 0.0
        """When the picture was last at rest, and as it had been read."""
        self._again_at = np.inf

    @property
    def unrest(self) -> float:
        """For how many seconds the table may have been changing unread: 0 if it is as it was last read."""
        return self._now - self._calm_at

    def due(self, seconds: float) -> bool:
        return seconds - self._now >= LIMITS.interval

    def wants(self, copy: Grey, seconds: float) -> bool:
        self._moving = self._share(copy, self._last, LIMITS.moving_level) >= LIMITS.moving_share
        self._stirred |= (
            self._moving or self._share(copy, self._last_read, LIMITS.changed_level) >= LIMITS.changed_share
        )
        self._last, self._now = copy, seconds
        if not self._stirred:
            self._calm_at = seconds
        if self._moving:
            return self.unrest >= LIMITS.restless and seconds - self._read_at >= LIMITS.restless_interval
        return self._stirred or seconds >= self._again_at

    def was_read(self, again: float | None, area: Area) -> None:
        """`again` is the seconds until another look is wanted even so. Only `area` matters from here on."""
        self._last_read, self._read_at, self._area = self._last, self._now, area
        self._again_at = np.inf if again is None else self._now + again
        if not self._moving:
            self._stirred, self._calm_at = False, self._now

    def _share(self, copy: Grey, earlier: Grey | None, level: int) -> float:
        if earlier is None:
            return 1
        left, top, right, bottom = np.rint(np.multiply(self._area, 2 * (LIMITS.columns, LIMITS.rows))).astype(int)
        changed = np.abs(copy - earlier) > level + LIMITS.tremble * _contrast(earlier)
        return float(np.count_nonzero(changed[top:bottom, left:right]) / copy.size)


def _contrast(copy: Grey) -> Grey:
    """How much each pixel differs from the one of its four neighbours that is least like it."""
    padded = np.pad(copy, 1, mode="edge")
    neighbours = np.stack([padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]])
    return np.asarray(np.abs(neighbours - copy).max(axis=0), np.float32)
