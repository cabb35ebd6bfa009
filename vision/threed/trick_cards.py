"""Our 45 printed trick cards: the rank by its large figure, and the suit by its shape and its ink."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Final

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from threesomes.rules.threed.tricks import RANKS, TRICK_CARDS, TrickCard
from threesomes.vision.crops import Pyramid
from threesomes.vision.imaging import Size
from threesomes.vision.threed.artset import CARD_MM, printed_faces
from threesomes.vision.threed.images import Array, Image, blurred, unit_rows
from threesomes.vision.threed.matching import Templates, search
from threesomes.vision.threed.poses import middles_of, patches, sizes_of

# Parts of a card, as rows and columns of millimetres.
_FIGURE: Final = np.s_[..., 16:47, 19:44]
_SHAPE: Final = np.s_[..., 47:73, 18:45]
_INK: Final = np.s_[..., 57:64, 28:35, :]
_PAPER: Final = np.s_[..., 50:60, 9:16, :]
_TRIM: Final = (np.s_[..., 5:15, 22:41], np.s_[..., 5:24, 5:14], np.s_[..., 64:83, 49:58])
"""The arrow and the two small indices, which another design is unlikely to share."""

_BLURS: Final = (0.5, 1.0, 1.6)
_LEAST_DETAIL: Final = 0.5
_LEAST_FIT: Final = 0.75
_LEAST_TRIM: Final = 0.55
_SURE_FIT: Final = 0.85
_SURE_LEAD: Final = 1.6
"""How many times worse the next figure, or the next suit, must fit."""
_INK_WEIGHT: Final = 1.5


@dataclass(frozen=True, eq=False)
class TrickMatch:
    pose: Array
    ranking: tuple[TrickCard, ...]
    """The likeliest first."""
    sure: bool
    misfit: float


def find_trick_cards(pyramid: Pyramid, guesses: Array, reach: Size) -> list[TrickMatch]:
    """Our trick cards at some places, the clearest first. `guesses` and `reach` are those of `matching.search`."""
    templates = _templates()
    views = search(pyramid, templates, guesses, reach=reach, tries=2, least=0.5)
    poses = views.poses[(views.looks.detail @ templates.looks.detail.T).max(axis=1) > _LEAST_DETAIL]
    if not len(poses):
        return []
    return distinct(_matches(poses, patches(pyramid, poses, CARD_MM)))


def distinct(matches: list[TrickMatch]) -> list[TrickMatch]:
    """The clearest match at each place, the clearest first."""
    kept: list[TrickMatch] = []
    for match in sorted(matches, key=lambda match: match.misfit):
        if all(np.hypot(*middles_of(match.pose - other.pose)) > sizes_of(match.pose) / 2 for other in kept):
            kept.append(match)
    return kept


def _matches(poses: Array, cards: Image) -> list[TrickMatch]:
    """Those of these upright cards that are ours."""
    known, seen = _known(), _darkness(cards)
    figures = _fits(seen, known[:, : len(RANKS)], _FIGURE)
    shapes = _fits(seen, known[:, :: len(RANKS)], _SHAPE)
    trims = np.mean([_fits(seen, known, part) for part in _TRIM], axis=0)
    inks = _ink(cards) @ _ink(printed_faces()["tricks"][:: len(RANKS)]).T
    matches = []
    for pose, figure, shape, trim, ink in zip(poses, figures, shapes, trims, inks, strict=True):
        by_rank, by_suit = 1.01 - figure, 1.01 - shape + _INK_WEIGHT * (1 - ink)
        order = np.argsort(np.outer(by_suit, by_rank), axis=None)
        fit = min(figure.max(), shape[by_suit.argmin()])
        if fit > _LEAST_FIT and trim[order[0]] > _LEAST_TRIM:
            leads = all(np.sort(misfits)[1] > _SURE_LEAD * misfits.min() for misfits in (by_rank, by_suit))
            sure = bool(leads and fit > _SURE_FIT and shape.argmax() == by_suit.argmin())
            ranking = tuple(TRICK_CARDS[number] for number in order)
            matches.append(TrickMatch(pose, ranking, sure, float(by_rank.min() + by_suit.min())))
    return matches


def _fits(seen: Array, known: Array, part: tuple[Any, ...]) -> Array:
    """How well that part of each card seen correlates with each known one's, at the best blur and shift."""
    wanted = known[part][..., 1:-1, 1:-1]
    windows = sliding_window_view(seen[part], wanted.shape[-2:], axis=(1, 2))
    fits = unit_rows(windows.reshape(-1, *wanted.shape[-2:])) @ unit_rows(wanted.reshape(-1, *wanted.shape[-2:])).T
    return np.asarray(fits.reshape(len(seen), -1, known.shape[1]).max(axis=1))


def _darkness(cards: Image) -> Array:
    """Each pixel's darkest channel, in which yellow ink shows as well as black."""
    return np.minimum(np.minimum(cards[..., 0], cards[..., 1]), cards[..., 2]).astype(np.float32)


def _ink(cards: Image) -> Array:
    """The hue of each card's shape beside its paper, as a unit vector. The light's colour cancels out."""
    absorbed = np.log((cards[_PAPER].mean(axis=(1, 2)) + 40) / (cards[_INK].mean(axis=(1, 2)) + 40))
    return unit_rows(absorbed[:, None])


@cache
def _templates() -> Templates:
    return Templates(list(printed_faces()["tricks"]))


@cache
def _known() -> Array:
    """The 45 cards' darkness, at each blur."""
    return np.stack([blurred(_darkness(printed_faces()["tricks"]), sigma) for sigma in _BLURS])
