"""Finding finished pictures, each three cards side by side, in a photo of a table."""

from typing import Final

import numpy as np

from threesomes.rules.messages import _
from threesomes.vision.crops import Pyramid
from threesomes.vision.networks import Steps
from threesomes.vision.outlines import find_outlines, is_convex
from threesomes.vision.photo import PhotoError
from threesomes.vision.threed.edges import snapped
from threesomes.vision.threed.images import Array, Image, mapped, panels, side_lengths, straightened, too_dark
from threesomes.vision.threed.matching import Templates, Views
from threesomes.vision.threed.poses import QUARTER_TURNS, corners_of, middles_of, poses_of_outlines

_LOOKS: Final = (512, 352, 224, 736)
"""The long sides at which a photo is searched, since it may hold one picture or nine."""
_PICTURE_HEIGHT: Final = 420
_ASPECTS: Final = (1.65, 3.6)
"""From three narrow cards to three square ones, seen at a slant."""
_WIDEST_CARD: Final = 1.2
_SHORTEST_SIDE: Final = 20
_SAME_CARD: Final = 0.7

# From the middle card of a picture, in its widths and heights.
_TOUCHING: Final = (0.17, 0.2)
"""How far the middle of the next card may be from one width along."""
_CLEAR_ROUND: Final = (2.17, 1.15)
"""No other card's middle may lie within this."""


def learn(pixels: Image) -> Steps[list[Image]]:
    """Each finished picture in a photo, cut out, in reading order. Raises `PhotoError` if there is none."""
    if too_dark(pixels):
        raise PhotoError(_("The photo is too dark to learn from. Add light and take it again."))
    pyramid, found, most_crowded = Pyramid(pixels), list[Array](), 0
    for side in _LOOKS:
        outlines = yield from find_outlines(pyramid, side / max(pixels.shape[:2]))
        clear, crowded = _threes(poses_of_outlines(outlines))
        most_crowded = max(most_crowded, crowded)
        found += [corners for corners in clear if not any(_overlap(corners, other) for other in found)]
    if most_crowded > len(found):
        raise PhotoError(
            _(
                "That looks like a grid, not finished pictures. Lay each picture’s three cards side by side, "
                "touching, with room round them. Or mark a picture’s corners yourself."
            )
        )
    if not found:
        raise PhotoError(
            _(
                "No finished picture was found. Lay three cards side by side, touching, on a plain table of another "
                "colour. Or mark the picture’s corners yourself."
            )
        )
    return [cut_out(pixels, snapped(pixels, corners)) for corners in _in_reading_order(found)]


def as_outline(corners: Array) -> Array | None:
    """Four corners given in any order, put in order; None if they are not the shape of a finished picture."""
    across, down = (corners - corners.mean(axis=0)).T
    clockwise = corners[np.argsort(np.arctan2(down, across))]
    width, height = side_lengths(clockwise)
    upright = np.roll(clockwise, int(height > width), axis=0)
    across, down = upright[1] - upright[0]
    # Pictures that lie down the photo all get the same way up, however each one leans.
    upright = np.roll(upright, 0 if across + down / 2 > 0 else 2, axis=0)
    return upright if _is_plausible(upright) else None


def cut_out(pixels: Image, corners: Array) -> Image:
    """The picture within these corners, as if seen from straight above."""
    width, height = side_lengths(corners)
    card_width = round(_PICTURE_HEIGHT * np.clip(width / height, *_ASPECTS) / 3)
    return straightened(pixels, corners, 3 * card_width, _PICTURE_HEIGHT)


def same_picture(one: Image, other: Image) -> bool:
    """Whether two cut-outs show one picture, whichever way up."""
    cards, pyramid, (height, width) = Templates(panels(one)), Pyramid(other), other.shape[:2]
    upright = np.array(
        [[[width / 3, 0, width * middle / 6], [0, height, height / 2], [0, 0, 1]] for middle in (1, 3, 5)]
    )
    for poses in (upright, upright[::-1] @ QUARTER_TURNS[2]):
        seen = Views.at(pyramid, cards.rough.aligned(pyramid, poses, np.arange(3), steps=6)[0]).looks
        by_detail, by_colour = (seen.detail * cards.looks.detail).sum(axis=1), seen.pattern * cards.looks.pattern
        if min(by_detail.mean(), by_colour.sum(axis=1).mean()) > _SAME_CARD:
            return True
    return False


def _threes(poses: Array) -> tuple[list[Array], int]:
    """The corners of each three cards that touch and have room round them, and how many more have no room."""
    clear, crowded = [], 0
    for middle in (poses[:, None] @ QUARTER_TURNS[:2]).reshape(-1, 3, 3):
        width, height = side_lengths(corners_of(middle))
        from_photo = np.linalg.inv(middle)
        others = mapped(middles_of(poses), from_photo)
        left, right = ((np.abs(others - (step, 0)) < _TOUCHING).all(axis=1) for step in (-1, 1))
        if width > _WIDEST_CARD * height or not (left.any() and right.any()):
            continue
        if (np.abs(others) < _CLEAR_ROUND).all(axis=1).sum() > 3:
            crowded += 1
            continue
        corners = corners_of(poses[left | right]).reshape(-1, 2)
        order = np.argsort(mapped(corners, from_photo)[:, 0])
        if (outline := as_outline(corners[[*order[:2], *order[-2:]]])) is not None:
            clear.append(outline)
    return clear, crowded


def _overlap(one: Array, other: Array) -> bool:
    return bool(np.linalg.norm(one.mean(axis=0) - other.mean(axis=0)) < 0.95 * side_lengths(other)[1])


def _is_plausible(corners: Array) -> bool:
    sides = np.roll(corners, -1, axis=0) - corners
    lengths = np.linalg.norm(sides, axis=1)
    if lengths.min() < _SHORTEST_SIDE or not is_convex(corners):
        return False
    width, height = side_lengths(corners)
    cosines = (sides * np.roll(sides, 1, axis=0)).sum(axis=1) / (lengths * np.roll(lengths, 1))
    even = np.abs(np.log(lengths[:2] / lengths[2:])).max() < 0.3
    return bool(even and np.abs(cosines).max() < 0.35 and _ASPECTS[0] < width / height < _ASPECTS[1])


def _in_reading_order(pictures: list[Array]) -> list[Array]:
    across = np.mean([corners[1] - corners[0] for corners in pictures], axis=0)
    down = np.array([-across[1], across[0]]) / np.linalg.norm(across)
    rows: list[list[Array]] = []
    for corners in sorted(pictures, key=lambda corners: corners.mean(axis=0) @ down):
        if not rows or (corners - rows[-1][-1]).mean(axis=0) @ down > side_lengths(corners)[1] / 2:
            rows.append([])
        rows[-1].append(corners)
    return [corners for row in rows for corners in sorted(row, key=lambda corners: corners.mean(axis=0) @ across)]
