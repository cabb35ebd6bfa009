"""From rough poses to exact ones: thumbnails say which cards may lie there, and each is then aligned with the photo."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from threesomes.vision.crops import Pyramid
from threesomes.vision.imaging import Size
from threesomes.vision.threed.images import Array, Image, blurred, resized, unit_rows
from threesomes.vision.threed.likeness import INNER, LOOK_SIZE, Looks, details, tones
from threesomes.vision.threed.poses import corners_of, patches

_THUMBNAIL: Final = (12, 16)
_ROUGH_SIZE: Final = (18, 24)
_ROUGH_STEPS, _FINE_STEPS = 5, 3
_DETAIL_TRIES: Final = 3
_DAMPING: Final = 0.004
"""Keeps a plain card from drifting. A card with any detail hardly feels it."""
_LONGEST_STEP: Final = 0.08
_FARTHEST: Final = 0.25
"""How far alignment may move a corner, as a share of the card."""
_CONTENDS: Final = 0.12
"""A card is followed further if its correlation is within this of the best at its place."""


class _Aligner:
    """Gauss-Newton steps that move a pose until the photo matches a card, whatever the light's strength and slope."""

    def __init__(self, faces: Sequence[Image], size: Size) -> None:
        self._size = size
        y, x = np.meshgrid(*(((np.arange(n) + 0.5) / n - 0.5).astype(np.float32) for n in size[::-1]), indexing="ij")
        self._light = np.linalg.qr(np.stack([1 + 0 * x, x, y]).reshape(3, -1).T)[0]
        toned = blurred(tones(_inner(faces, size)), 0.6)
        down, across = np.gradient(toned, INNER / size[1], INNER / size[0], axis=(2, 3))
        moves = [slope * lever for slope in (across, down) for lever in (INNER * x, INNER * y, 1)]
        cards, slopes = self._unlit(toned), self._unlit(np.stack(moves, axis=1))
        strength = np.linalg.norm(cards, axis=1, keepdims=True) + 1e-3
        self._cards = cards / strength
        slopes -= slopes @ self._cards[..., None] * self._cards[:, None]
        normal = slopes @ slopes.swapaxes(1, 2) + _DAMPING * cards.shape[1] * np.eye(6, dtype=np.float32)
        self._solvers = np.linalg.inv(normal) @ slopes * strength[..., None]

    def aligned(self, pyramid: Pyramid, poses: Array, cards: Array, steps: int) -> tuple[Array, Array]:
        """Better poses for these cards, and how well each correlated with the photo before the last step."""
        solvers = self._solvers[cards]
        for _ in range(steps):
            seen = self._unlit(tones(patches(pyramid, poses, self._size, INNER)))
            seen /= np.linalg.norm(seen, axis=1, keepdims=True) + 1e-3
            change = (solvers @ seen[..., None]).reshape(-1, 2, 3)
            change /= np.maximum(1, np.abs(change).max(axis=(1, 2), keepdims=True) / _LONGEST_STEP)
            poses = poses - poses[..., :2] @ change
        return poses, np.einsum("ij,ij->i", seen, self._cards[cards])

    def _unlit(self, toned: Array) -> Array:
        """Each three planes as one vector, less what a light that slopes across the card explains."""
        planes = toned.reshape(-1, len(self._light))
        return np.asarray(planes - planes @ self._light @ self._light.T).reshape(*toned.shape[:-3], 3 * planes.shape[1])


class Templates:
    """Cards' faces, prepared for matching. They are known by their numbers in this list."""

    def __init__(self, faces: Sequence[Image]) -> None:
        inner = _inner(faces, LOOK_SIZE)
        self.looks, self.tones = Looks.of(inner), tones(inner)
        self.grain = unit_rows(details(self.tones[:, 0])[1][:, ::2, ::2])
        self.thumbnails = unit_rows(tones(_inner(faces, _THUMBNAIL)))
        self.rough, self.fine = _Aligner(faces, _ROUGH_SIZE), _Aligner(faces, LOOK_SIZE)


@dataclass(frozen=True, eq=False)
class Views:
    """Poses at which a card may lie, and what the photo shows at each."""

    poses: Array
    looks: Looks

    @classmethod
    def at(cls, pyramid: Pyramid, poses: Array) -> Self:
        return cls(poses, Looks.of(patches(pyramid, poses, LOOK_SIZE, INNER)))

    def __add__(self, other: Self) -> Self:
        return type(self)(np.concatenate([self.poses, other.poses]), self.looks + other.looks)


def search(
    pyramid: Pyramid, templates: Templates, guesses: Array, *, reach: Size, tries: int, least: float = 0.3
) -> Views:
    """The views of the likeliest cards at some places.

    `guesses` has a row of poses for each place. Each is shifted by up to `reach` pixels of a thumbnail, and up to
    `tries` cards are aligned at each place, if their thumbnails correlate by `least` or more.
    """
    if not len(guesses):
        return Views.at(pyramid, np.empty((0, 3, 3)))
    places, cards, starts = _by_thumbnails(pyramid, templates, guesses, reach, tries, least)
    poses, fits = templates.rough.aligned(pyramid, starts, cards, _ROUGH_STEPS)
    best = np.full(len(guesses), -1.0)
    np.maximum.at(best, places, fits)
    kept = fits > best[places] - _CONTENDS
    poses, _ = templates.fine.aligned(pyramid, poses[kept], cards[kept], _FINE_STEPS)
    moved = np.abs(corners_of(np.linalg.inv(starts[kept]) @ poses - np.eye(3))).max(axis=(1, 2), initial=0)
    return Views.at(pyramid, np.where(moved[:, None, None] < _FARTHEST, poses, starts[kept]))


def search_by_detail(pyramid: Pyramid, templates: Templates, guesses: Array, reach: Size) -> Views:
    """As `search`, for faint cards such as sand or sky, in whose thumbnails the light counts for more than the art."""
    margin = np.multiply(reach, LOOK_SIZE) // _THUMBNAIL
    size = np.add(LOOK_SIZE, 2 * margin)
    starts, cards = [], []
    for poses in guesses:
        evened = details(tones(patches(pyramid, poses, tuple(size.tolist()), INNER * size / LOOK_SIZE))[:, 0])[1]
        windows = sliding_window_view(evened, LOOK_SIZE[::-1], axis=(1, 2))[..., ::2, ::2]
        fits = windows.reshape(-1, templates.grain.shape[1]) @ templates.grain.T
        for card in np.argsort(-fits.max(axis=0))[:_DETAIL_TRIES]:
            way, down, across = np.unravel_index(fits[:, card].argmax(), windows.shape[:3])
            right, below = (np.array([across, down]) - margin) * INNER / LOOK_SIZE
            starts.append(poses[way] @ [[1, 0, right], [0, 1, below], [0, 0, 1]])
            cards.append(card)
    aligned, _ = templates.fine.aligned(pyramid, np.array(starts), np.array(cards), _ROUGH_STEPS)
    return Views.at(pyramid, np.concatenate([starts, aligned]))


def _by_thumbnails(
    pyramid: Pyramid, templates: Templates, guesses: Array, reach: Size, tries: int, least: float
) -> tuple[Array, Array, Array]:
    """For each try: the number of its place, its card, and the pose at which that card's thumbnail fits best."""
    size = (_THUMBNAIL[0] + 2 * reach[0], _THUMBNAIL[1] + 2 * reach[1])
    toned = tones(patches(pyramid, guesses.reshape(-1, 3, 3), size, INNER * np.divide(size, _THUMBNAIL)))
    windows = sliding_window_view(toned, _THUMBNAIL[::-1], axis=(2, 3)).transpose(0, 2, 3, 1, 4, 5)
    fits = unit_rows(windows.reshape(-1, *windows.shape[3:])) @ templates.thumbnails.T
    # A card that looks the same another way up must be tried both ways, so each guess keeps its own best shift.
    fits = fits.reshape(*guesses.shape[:2], -1, len(templates.thumbnails))
    shifts, best = fits.argmax(axis=2), fits.max(axis=2).reshape(len(guesses), -1)
    order = np.argsort(-best, axis=1)[:, :tries]
    ranked = np.take_along_axis(best, order, axis=1)
    places, ranks = np.nonzero((ranked > least) & (ranked > ranked[:, :1] - 2 * _CONTENDS))
    ways, cards = np.divmod(order[places, ranks], len(templates.thumbnails))
    down, across = np.divmod(shifts[places, ways, cards], 2 * reach[0] + 1)
    moves = np.tile(np.eye(3), (len(places), 1, 1))
    moves[:, :2, 2] = (np.column_stack([across, down]) - reach) * INNER / _THUMBNAIL
    return places, cards, guesses[places, ways] @ moves


def _inner(faces: Sequence[Image], size: Size) -> Image:
    """A stack of the cards without their margins."""
    cut = []
    for face in faces:
        rows, columns = (round((1 - INNER) / 2 * side) for side in face.shape[:2])
        cut.append(resized(face[rows:-rows, columns:-columns], *size))
    return np.stack(cut)
