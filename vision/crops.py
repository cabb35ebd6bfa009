"""Cut each index out of a picture upright, with its rank and suit in fixed places, as the reader expects."""

import math

import numpy as np
from numpy.typing import NDArray

from threesomes.vision.finding import Floats
from threesomes.vision.imaging import Matrix, Pixels, imaging

CROP_HEIGHT, CROP_WIDTH = 56, 40
CROP_SIZE = 20
"""From the centre of the rank to the centre of the suit, in a crop."""
_CENTRE = np.array([(CROP_WIDTH - 1) / 2, (CROP_HEIGHT - 1) / 2 + 1])


class Pyramid:
    """A picture and its halvings, so that nothing is sampled too sparsely."""

    def __init__(self, pixels: Pixels) -> None:
        self._levels = [pixels]

    def level(self, number: int) -> Pixels:
        while len(self._levels) <= number:
            self._levels.append(imaging().halved(self._levels[-1]))
        return self._levels[number]

    def scaled(self, ratio: float) -> Pixels:
        source = self.level(number := level_for(1 / ratio))
        rest = max(ratio * 2**number, 1 / min(source.shape[:2]))
        return source if rest == 1 else imaging().scaled(source, rest)

    def crop(self, pose: Floats, stretch: float = 1, shear: float = 0) -> Pixels:
        (number,), (matrix,) = _placings(pose[None], stretch, shear)
        return imaging().warp_affine(self.level(number), matrix, (CROP_WIDTH, CROP_HEIGHT))

    def crops(self, poses: Floats) -> Pixels:
        """A crop for each pose. Those of one level are cut together, which is quicker on a phone."""
        numbers, matrices = _placings(poses)
        crops = np.empty((len(poses), CROP_HEIGHT, CROP_WIDTH, 3), np.uint8)
        for number in set(numbers.tolist()):
            here = numbers == number
            crops[here] = imaging().warps_affine(self.level(number), matrices[here], (CROP_WIDTH, CROP_HEIGHT))
        return crops


def _placings(poses: Floats, stretch: float = 1, shear: float = 0) -> tuple[NDArray[np.intp], Matrix]:
    """For each pose, the level to cut its crop from, and the matrix that finds it there."""
    centres, (right, down) = poses[:, :2].astype(np.float64), poses[:, 2:].astype(np.float64).T
    numbers = np.array([level_for(size / CROP_SIZE) for size in np.hypot(right, down).tolist()], np.intp)
    shrunk = 2.0 ** numbers[:, None]
    turns = np.stack([down, right, -right, down], axis=1) / (CROP_SIZE * shrunk)
    axes = turns.reshape(-1, 2, 2) @ [[stretch, 0], [shear, 1]]
    origins = (centres + 0.5) / shrunk - 0.5 - axes @ _CENTRE
    return numbers, np.dstack([axes, origins])


def level_for(reduction: float) -> int:
    """The halving that leaves less than 1.7 times still to shrink."""
    return max(0, math.floor(math.log2(max(reduction, 1) / 0.85)))


def moved(poses: Floats, changes: Floats) -> Floats:
    """Poses shifted across and down (in index sizes), turned (radians) and scaled (log), each in its own frame."""
    step = poses[..., 2] + 1j * poses[..., 3]
    centre = poses[..., 0] + 1j * poses[..., 1] + step * (changes[..., 1] - 1j * changes[..., 0])
    step = step * np.exp(changes[..., 3] + 1j * changes[..., 2])
    return np.stack([centre.real, centre.imag, step.real, step.imag], -1).astype(np.float32)


def change_between(start: Floats, end: Floats) -> Floats:
    """The changes for which `moved(start, changes)` is `end`."""
    step = start[..., 2] + 1j * start[..., 3]
    shift = (end[..., 0] - start[..., 0] + 1j * (end[..., 1] - start[..., 1])) / step
    turn = np.log((end[..., 2] + 1j * end[..., 3]) / step)
    return np.stack([-shift.imag, shift.real, turn.imag, turn.real], -1).astype(np.float32)
