"""Find the corner indices in a picture, and read each one."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

import numpy as np

from threesomes.vision.config import Config
from threesomes.vision.crops import Pyramid, moved
from threesomes.vision.finding import Floats, finder_input, peaks, sigmoid, sizes
from threesomes.vision.imaging import Pixels
from threesomes.vision.networks import Ask, Steps
from threesomes.vision.symbols import print_chances

MOST_CORNERS = 600
"""Bounds the work on one photo. Two whole packs with four indices a card have 432."""
_BATCH = 48
_CLEAR = 0.99
_PLAIN = 0.9
_BELIEVED, _LEGIBLE = 0.6, 0.4
_NOTHING = 0.03
_WELL_FOUND = 0.65
_WELL_FOUND_JOKER = 0.5
"""A word or a star has no one clear centre, so the finder scores it lower."""
_MARGIN = 16
"""Round a close-up, whose cards often run out of the picture: the finder is blind at its input's very edge."""
_RETRIES = np.array([[0, 0, 0, 0], [0.02, 0, 0.05, 0.08], [-0.02, 0, -0.05, -0.08]], np.float32)


@dataclass(frozen=True, eq=False)
class Corner:
    """One reading of what may be an index."""

    pose: Floats
    found: float
    """The finder's score."""
    index: float
    """The reader's chance that this is an index at all."""
    whole: float
    """The chance that nothing covers part of it."""
    prints: Floats
    """The chance of each thing that it may print: each symbol in each suit, then the joker."""
    mirrored: float = 0.0
    """The log of how much likelier it is to look so in a mirror image."""
    paper: float = 255.0
    """How bright the card is about it, of 255."""
    stands_in: bool = False
    """No index was seen here, but a face shows that there is one."""

    @cached_property
    def centre(self) -> complex:
        return complex(*self.pose[:2])

    @cached_property
    def step(self) -> complex:
        """From the rank to the suit, which is down the card."""
        return complex(*self.pose[2:])

    @cached_property
    def size(self) -> float:
        return float(sizes(self.pose))

    @cached_property
    def belief(self) -> float:
        """The chance that this is an index. Both networks must believe in it for it to count in full."""
        return self.index * min(1, self.found / (_WELL_FOUND_JOKER if self.prints[-1] > 0.5 else _WELL_FOUND)) ** 2

    @cached_property
    def clarity(self) -> float:
        return self.belief * self.whole * float(self.prints.max())

    @property
    def is_legible(self) -> bool:
        """Clear enough to judge the photo by. Specks on a table pass for tiny indices, but not so well as this."""
        return self.belief > _BELIEVED and float(self.prints.max()) > _LEGIBLE and not self.is_faint_joker

    @property
    def is_faint_joker(self) -> bool:
        """Any small ornament looks somewhat like a joker's emblem."""
        return bool(self.prints[-1] > 0.5) and not self.is_plain

    @property
    def is_plain(self) -> bool:
        """Clear enough to need no second reading, and to judge other corners by."""
        return self.clarity > _PLAIN


@dataclass(frozen=True)
class Search:
    """What the looks at a picture have found so far."""

    corners: list[Corner] = field(default_factory=list)
    capped: bool = False
    """There was more than MOST_CORNERS to read, and the rest was left."""


def look(pyramid: Pyramid, ratio: float, known: Search, config: Config) -> Steps[Search]:
    """Search the picture at `ratio` times its size, and add what is new or clearer to the corners known."""
    picture = pyramid.scaled(ratio)
    margin = _MARGIN if max(picture.shape) < config.first_look - _MARGIN else 0
    if margin:
        picture = np.pad(picture, ((margin, margin), (margin, margin), (0, 0)))
    (maps,) = yield Ask("finder", finder_input(picture))
    poses, scores = peaks(maps[0], config.candidate, MOST_CORNERS + 1)
    poses = (poses / ratio).astype(np.float32)
    poses[:, :2] += (0.5 - margin) / ratio - 0.5
    settled = np.array(
        [corner.pose for corner in known.corners if corner.is_plain and corner.belief > _CLEAR], np.float32
    ).reshape(-1, 4)
    apart = np.linalg.norm(poses[:MOST_CORNERS, None, :2] - settled[:, :2], axis=-1)
    fresh = np.flatnonzero((apart > 0.5 * sizes(settled)).all(axis=1))
    found = yield from _read(pyramid, poses[fresh], scores[fresh], config)
    corners = without_shared_ink(known.corners + found)
    return Search(corners[:MOST_CORNERS], known.capped or max(len(poses), len(corners)) > MOST_CORNERS)


def _read(pyramid: Pyramid, poses: Floats, scores: Floats, config: Config) -> Steps[list[Corner]]:
    """Read each crop once; read the unclear ones thrice more, about the pose that the reader would have liked."""
    if not len(poses):
        return []
    crops = pyramid.crops(poses)
    symbols, suits, flags, changes, mirrored = yield from _ask(crops)
    papers = np.median(crops[:, 8:-8:4, 10:-10:3].max(axis=3), axis=(1, 2))
    poses = moved(poses, changes.clip(-0.5, 0.5))
    index = sigmoid(flags[:, 0])
    unclear = (index > _NOTHING) & (index * _prints(symbols, suits, config).max(axis=1) < _CLEAR)
    if unclear.any():
        again = yield from _ask(pyramid.crops(moved(poses[unclear, None], _RETRIES).reshape(-1, 4)))
        for first, second in zip((symbols, suits, flags, changes, mirrored), again, strict=True):
            first[unclear] = second.reshape(-1, len(_RETRIES), second.shape[1]).mean(axis=1)
    rows = zip(poses, scores, sigmoid(flags), _prints(symbols, suits, config), mirrored[:, 0], papers, strict=True)
    return [
        Corner(pose, float(score), float(index), float(whole), prints, float(mirror), float(paper))
        for pose, score, (index, whole), prints, mirror, paper in rows
        if index > _NOTHING
    ]


def _ask(crops: Pixels) -> Steps[list[Floats]]:
    answers = []
    for start in range(0, len(crops), _BATCH):
        answers.append((yield Ask("reader", crops[start : start + _BATCH])))
    return [np.concatenate(parts) for parts in zip(*answers, strict=True)]


def _prints(symbol_logits: Floats, suit_logits: Floats, config: Config) -> Floats:
    return print_chances(symbol_logits / config.temperature, suit_logits / config.temperature)


def without_shared_ink(corners: list[Corner]) -> list[Corner]:
    """The clearest first, and none that borrows a clearer one's rank or suit, as a rank with a pip beside it does."""
    corners = sorted(corners, key=lambda corner: -corner.clarity)
    poses = np.array([corner.pose for corner in corners], np.float32).reshape(-1, 4)
    marks = poses[:, None, :2] + np.array([[-0.5], [0], [0.5]]) * poses[:, None, 2:]
    free = np.ones(len(corners), bool)
    for place, corner in enumerate(corners):
        if free[place]:
            gaps = np.linalg.norm(marks[place + 1 :, :, None] - marks[place], axis=-1)
            free[place + 1 :] &= (gaps.min(axis=(1, 2)) > 0.3 * corner.size) & (gaps[:, 1, 1] > 0.45 * corner.size)
    return list(compress(corners, free))
