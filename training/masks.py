"""Ink masks: 8-bit coverage, 255 where there is ink."""

import cv2
import numpy as np

from threesomes.training.chance import Colour
from threesomes.vision.photo import Pixels, as_pixels

Box = tuple[float, float, float, float]
"""Centre x, centre y, width, height."""

GLYPH_HEIGHT = 72


def trim(mask: Pixels) -> Pixels:
    x, y, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return mask[y : y + height, x : x + width] if width else mask


def resize(picture: Pixels, width: float, height: float) -> Pixels:
    size = (max(1, round(width)), max(1, round(height)))
    # Halving and then interpolating is as smooth as INTER_AREA here, and several times quicker.
    while picture.shape[1] > 2 * size[0] and picture.shape[0] > 2 * size[1]:
        picture = as_pixels(cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2)))
    return as_pixels(cv2.resize(picture, size))


def standard(mask: Pixels) -> Pixels:
    """Trimmed, and scaled to the height at which glyphs are kept."""
    mask = trim(mask)
    return resize(mask, GLYPH_HEIGHT * mask.shape[1] / mask.shape[0], GLYPH_HEIGHT)


def aspect(picture: Pixels) -> float:
    return float(picture.shape[1] / picture.shape[0])


def thicken(mask: Pixels, pixels: int) -> Pixels:
    if pixels <= 0:
        return mask
    kernel = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (pixels + 1, pixels + 1))
    return trim(as_pixels(cv2.dilate(np.pad(mask, pixels), kernel)))


def thin(mask: Pixels, pixels: int) -> Pixels:
    """Narrow the strokes, but leave hairlines: they fade rather than vanish."""
    kernel = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (pixels + 1, pixels + 1))
    core = cv2.erode(mask, kernel, borderValue=(0,))
    hairlines = cv2.subtract(mask, cv2.dilate(core, kernel, iterations=2))
    return as_pixels(cv2.max(core, hairlines)) if core.mean() > 0.4 * mask.mean() else mask


def bend(mask: Pixels, across: float, down: float, waist: float) -> Pixels:
    """Spread the middle of a shape outwards (or pinch it, if negative), and move its waist up or down."""
    height, width = mask.shape
    x = np.linspace(-1, 1, width, dtype=np.float32)
    y = np.linspace(-1, 1, height, dtype=np.float32)
    x = x - across * x * (1 - x * x)
    y = y - (down * y + waist) * (1 - y * y)
    columns, rows = np.meshgrid((x + 1) * (width - 1) / 2, (y + 1) * (height - 1) / 2)
    return as_pixels(cv2.remap(mask, columns.astype(np.float32), rows.astype(np.float32), cv2.INTER_LINEAR))


def side_by_side(masks: list[Pixels], gap: int) -> Pixels:
    """Masks of one height, in a row."""
    return trim(np.hstack([np.pad(mask, ((0, 0), (0, gap))) for mask in masks]))


def stamp(pixels: Pixels, mask: Pixels, box: Box, ink: Colour) -> None:
    """Print a mask into a box, cut off at the picture's edges."""
    mask = resize(mask, box[2], box[3])
    left, top = round(box[0] - mask.shape[1] / 2), round(box[1] - mask.shape[0] / 2)
    area = pixels[max(0, top) : max(0, top + mask.shape[0]), max(0, left) : max(0, left + mask.shape[1])]
    if area.size:
        weight = mask[max(0, -top) :, max(0, -left) :][: area.shape[0], : area.shape[1]].astype(np.float32) / 255
        area[:] = cv2.blendLinear(filled(area.shape[1], area.shape[0], ink), area, weight, 1 - weight)


def filled(width: int, height: int, colour: Colour) -> Pixels:
    return as_pixels(cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, cv2.FILLED))
