"""Choose the frames to read: one whenever the picture has changed and come to rest.

A page does the same in `watch-stillness.js`, with these numbers, so that other frames never leave the phone.
"""

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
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
    sway: int = 3
    """A hand-held phone may shift the whole picture by so many pixels between two copies. That is no movement."""
    changed_level: int = 22
    changed_share: float = 0.002
    """The same, since the last frame that was read: for a change that was too slow or too small to be movement."""
    tremble: float = 0.35
    """A shift by this much of a copy's pixel is the table trembling, and changes nothing."""
    changed_interval: float = 1.0
    """Such a change is read at most this often, since a swaying phone makes one all the time."""
    lapse: float = 2.0
    """After so many seconds with no copy, anything may have happened."""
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
    """Show it a copy whenever it is `due`. Time starts at 0."""

    def __init__(self) -> None:
        self.area = WHOLE_FRAME
        """The part of the frame that matters."""
        self.at_rest = False
        """Nothing has moved since the last frame that was chosen."""
        self._last: Grey | None = None
        self._chosen: Grey | None = None
        self._changed = True
        self._now = -np.inf
        self._chosen_at = self._calm_at = 0.0
        """When the picture was last at rest, and as it had been chosen."""

    def due(self, seconds: float) -> bool:
        return seconds - self._now >= LIMITS.interval

    def see(self, copy: Grey, seconds: float) -> float | None:
        """None, unless this frame is to be read: then for how many seconds the table may have been changing."""
        moving = self._last is None or self._share(_moved(copy, self._last)) >= LIMITS.moving_share
        self.at_rest &= not moving and seconds - self._now < LIMITS.lapse
        self._changed = self._changed or not self.at_rest or self._differs_from_chosen(copy)
        self._last, self._now = copy, seconds
        if not self._changed:
            self._calm_at = seconds
        unrest, since_chosen = seconds - self._calm_at, seconds - self._chosen_at
        if moving:
            wanted = unrest >= LIMITS.restless and since_chosen >= LIMITS.restless_interval
        else:
            wanted = not self.at_rest or (self._changed and since_chosen >= LIMITS.changed_interval)
        if not wanted:
            return None
        self._chosen, self._chosen_at = copy, seconds
        if not moving:
            self.at_rest, self._changed, self._calm_at = True, False, seconds
        return unrest

    def _differs_from_chosen(self, copy: Grey) -> bool:
        assert self._chosen is not None
        contrast = np.abs(_around(self._chosen) - self._chosen).max(axis=0)
        changed = np.abs(copy - self._chosen) > LIMITS.changed_level + LIMITS.tremble * contrast
        return self._share(changed) >= LIMITS.changed_share

    def _share(self, pixels: NDArray[np.bool_]) -> float:
        """These pixels within the area, as a share of the whole copy."""
        left, top, right, bottom = np.rint(np.multiply(self.area, 2 * (LIMITS.columns, LIMITS.rows))).astype(int)
        return float(np.count_nonzero(pixels[top:bottom, left:right]) / pixels.size)


def _moved(copy: Grey, earlier: Grey) -> NDArray[np.bool_]:
    """The pixels that are unlike all those near their place in the earlier copy, once that is shifted to fit best."""
    shifts = sliding_window_view(np.pad(earlier, LIMITS.sway, mode="edge"), copy.shape)
    misfits = np.abs(shifts[..., ::2, ::2] - copy[::2, ::2]).sum(axis=(2, 3))
    near = _around(shifts[np.unravel_index(misfits.argmin(), misfits.shape)])
    darkest, lightest = near.min(axis=0), near.max(axis=0)
    leeway = LIMITS.moving_level + LIMITS.tremble * (lightest - darkest)
    return np.asarray((copy > lightest + leeway) | (copy < darkest - leeway))


def _around(copy: Grey) -> Grey:
    """A stack of each pixel and its four neighbours."""
    padded = np.pad(copy, 1, mode="edge")
    return np.stack([copy, padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]])
