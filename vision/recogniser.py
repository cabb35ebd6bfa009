"""A photo to the cards in it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from threesomes.rules.cards import Card
from threesomes.vision import mirrors
from threesomes.vision.config import MODELS, load_config
from threesomes.vision.copies import split_copies
from threesomes.vision.corners import Corner, Search, look
from threesomes.vision.crops import Pyramid
from threesomes.vision.imaging import imaging
from threesomes.vision.joining import Group, join
from threesomes.vision.languages import letters_shown
from threesomes.vision.naming import Hints, name_cards
from threesomes.vision.networks import Networks, Steps
from threesomes.vision.photo import Photo
from threesomes.vision.problems import problems
from threesomes.vision.reading import Letters, Reading, SeenCard, UnreadCard
from threesomes.vision.witness import unread, witnessed

# Sizes of an index, in the pixels that the finder sees.
_SMALL, _BEST, _LARGE = 10, 18, 36
_MOST_ZOOM = 3
"""Enlarging a small photo further shows nothing new."""
_LEAST_ZOOM = 1.4
_STEP_BACK = 2.5
_MUCH_THE_SAME = 1.25
"""Two looks whose sides differ by less than this find the same."""
_PLAINLY_MIRRORED = 0.999


@dataclass(frozen=True)
class _View:
    """A photo read one way round."""

    pyramid: Pyramid
    search: Search
    groups: list[Group]
    cards: list[SeenCard]
    mirror_evidence: float
    unread: tuple[UnreadCard, ...] = ()

    @property
    def is_plainly_mirrored(self) -> bool:
        return mirrors.chance_of_mirror(self.mirror_evidence) > _PLAINLY_MIRRORED


class Recogniser:
    """Holds the networks, which load with the first photo. Read none before a fork; threads may share it."""

    def __init__(self, threads: int = 1, models: Path = MODELS) -> None:
        self.config = load_config(models)
        self.networks = Networks(models, threads)

    def read(
        self,
        photo: Photo,
        *,
        expect: int | None = None,
        possible: Collection[Card] | None = None,
        packs: int = 1,
        letters: Letters | None = None,
        jokers: int | None = None,
    ) -> Reading:
        """The cards in a photo. `expect` (how many) and `possible` (which) settle unsure readings, and no others.

        A card is listed at most `packs` times, and the joker `jokers` times: by default once with one pack, and four
        times with two. `letters` are the pack's index letters, where they are known.
        """
        steps = self.steps(photo, expect=expect, possible=possible, packs=packs, letters=letters, jokers=jokers)
        return self.networks.run(steps)

    def steps(
        self,
        photo: Photo,
        *,
        expect: int | None = None,
        possible: Collection[Card] | None = None,
        packs: int = 1,
        letters: Letters | None = None,
        jokers: int | None = None,
        enlarged: float = 1.0,
    ) -> Steps[Reading]:
        """`read`, for a caller that runs the networks itself, and may have `enlarged` the camera's picture."""
        hints, sure = Hints(expect, possible, packs, letters, jokers), self.config.sure
        view = yield from self._view(photo, hints, enlarged)
        cards, chance = view.cards, mirrors.chance_of_mirror(view.mirror_evidence)
        if view.search.corners and chance > 1 - sure:
            other = yield from self._view(replace(photo, pixels=imaging().flipped(photo.pixels)), hints, enlarged)
            # Whatever makes an index look mirrored both ways round cancels out.
            chance = mirrors.chance_of_mirror((view.mirror_evidence - other.mirror_evidence) / 2)
            if chance > 0.5:
                view, cards = other, mirrors.flipped_back(mirrors.hedged(other.cards, cards, chance, sure), photo.width)
            else:
                cards = mirrors.hedged(cards, other.cards, 1 - chance, sure)
        unnamed = [mirrors.unread_flipped_back(each, photo.width) if chance > 0.5 else each for each in view.unread]
        if expect is not None:
            unnamed = unnamed[: max(0, expect - len(cards))]
        faults = problems(view.pyramid, view.search.corners, enlarged) if unnamed or _in_doubt(cards, expect) else ()
        if view.search.capped:
            faults = ("crowded", *faults)
        return Reading(
            photo.width, photo.height, tuple(cards), faults, chance > 0.5, letters_shown(cards), tuple(unnamed)
        )

    def _view(self, photo: Photo, hints: Hints, enlarged: float) -> Steps[_View]:
        """Read the photo as it stands."""
        view = yield from self._by_corners(photo, hints)
        if view.is_plainly_mirrored:
            return view
        groups, faces = yield from witnessed(view.pyramid, view.groups, hints.expect, enlarged)
        cards = view.cards if groups == view.groups else name_cards(groups, self.config, hints, photo.scale)
        return replace(view, groups=groups, cards=cards, unread=tuple(unread(faces, cards, photo.scale)))

    def _by_corners(self, photo: Photo, hints: Hints) -> Steps[_View]:
        """With a second look at another size where that may help. A plain mirror image gets none."""
        pyramid, long_side = Pyramid(photo.pixels), max(photo.pixels.shape[:2])

        def named(search: Search) -> _View:
            groups = split_copies(join(search.corners))
            cards = name_cards(groups, self.config, hints, photo.scale)
            return _View(pyramid, search, groups, cards, mirrors.evidence(groups))

        side: float = self.config.first_look
        search = yield from look(pyramid, side / long_side, Search(), self.config)
        if not any(corner.is_legible for corner in search.corners):
            # It may be a close-up, whose indices are too large to be found.
            side /= _STEP_BACK
            search = yield from look(pyramid, side / long_side, search, self.config)
        view = named(search)
        better = self._better_side(search.corners, long_side, _in_doubt(view.cards, hints.expect))
        if view.is_plainly_mirrored or better is None or 1 / _MUCH_THE_SAME < better / side < _MUCH_THE_SAME:
            return view
        return named((yield from look(pyramid, better / long_side, search, self.config)))

    def _better_side(self, corners: list[Corner], long_side: int, in_doubt: bool) -> float | None:
        """The long side at which to search again: none if the indices were of a good size and all is clear."""
        first = self.config.first_look
        closest = min(self.config.closest_look, max(first, _MOST_ZOOM * long_side))
        seen = [corner.size * first / long_side for corner in corners if corner.is_legible]
        if not seen:
            return closest
        usual = float(np.median(seen))
        if usual > _LARGE or (in_doubt and usual > _LEAST_ZOOM * _BEST):
            return first * _BEST / usual
        if min(seen) < _SMALL or in_doubt:
            return min(closest, first * max(_LEAST_ZOOM, _BEST / usual))
        return None


def _in_doubt(cards: list[SeenCard], expect: int | None) -> bool:
    return len(cards) < (expect or 1) or not all(card.sure for card in cards)
