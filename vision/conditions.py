"""Ways to spoil a good photo, which make more of a few test photos."""

from collections.abc import Callable

import cv2
import numpy as np

from threesomes.vision.photo import Pixels, as_pixels, decode_own, encode_jpeg, shrink

LONG_SIDE = 1600
"""Every condition starts from a photo shrunk to at most this."""


def _through_jpeg(pixels: Pixels, quality: int) -> Pixels:
    return decode_own(encode_jpeg(pixels, quality))


def _turned(pixels: Pixels) -> Pixels:
    return as_pixels(cv2.rotate(pixels, cv2.ROTATE_90_CLOCKWISE))


def _chat(pixels: Pixels) -> Pixels:
    return _through_jpeg(shrink(pixels, 800), 40)


def _dim(pixels: Pixels) -> Pixels:
    noise = 3 * np.random.default_rng(0).standard_normal(pixels.shape, np.float32)
    return _through_jpeg(as_pixels((pixels * np.array([0.2, 0.32, 0.42], np.float32) + noise).clip(0, 255)), 80)


def _shaken(pixels: Pixels) -> Pixels:
    return as_pixels(cv2.blur(pixels, (max(1, round(max(pixels.shape[:2]) / 200)), 1)))


def _far(pixels: Pixels) -> Pixels:
    down, across = pixels.shape[0] // 2, pixels.shape[1] // 2
    padded = cv2.copyMakeBorder(pixels, down, down, across, across, cv2.BORDER_CONSTANT, value=cv2.mean(pixels))
    return shrink(as_pixels(padded), LONG_SIDE)


def _mirrored(pixels: Pixels) -> Pixels:
    return as_pixels(cv2.flip(pixels, 1))


CONDITIONS: dict[str, Callable[[Pixels], Pixels]] = {
    "turned": _turned,
    "chat": _chat,
    "dim": _dim,
    "shaken": _shaken,
    "far": _far,
    "mirrored": _mirrored,
}
