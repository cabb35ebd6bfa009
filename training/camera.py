"""What light and a phone do to a scene."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from threesomes.training.chance import Chance
from threesomes.training.surfaces import clouds
from threesomes.vision.photo import Pixels, as_pixels, decode_own, encode_jpeg

_COARSE = 128
_PIXEL_BLUR = 0.75


def light(picture: Pixels, chance: Chance) -> tuple[Pixels, NDArray[np.float32]]:
    """Add uneven light, shadows and glare. Also returns how much the glare hides at each pixel, 0 to 1."""
    size = picture.shape[0]
    level = np.exp(clouds(_COARSE, 3, 3, chance) * chance.between(0.02, 0.25))
    gain = np.repeat((level / level.max() ** 0.6)[..., None], 3, axis=2)
    for _ in range(chance.pick([0, 0, 0, 1, 1, 2])):
        shadow = np.zeros((_COARSE, _COARSE), np.float32)
        outline = chance.rng.integers(-40, _COARSE + 40, (chance.whole(3, 6), 2)).astype(np.int32)
        cv2.fillPoly(shadow, [outline], (chance.between(0.2, 0.68),))
        soft = round(chance.scale(1, 20))
        gain *= 1 - cv2.blur(shadow, (soft, soft))[..., None] * np.array([chance.between(0.75, 1.1), 1, 1], np.float32)
    picture = as_pixels(cv2.multiply(picture, cv2.resize(gain, (size, size)), dtype=cv2.CV_8U))
    glare = np.zeros((_COARSE, _COARSE), np.float32)
    if not chance.happens(0.3):
        return picture, np.zeros((size, size), np.float32)
    for _ in range(chance.whole(1, 3)):
        centre, axes = (chance.whole(0, _COARSE), chance.whole(0, _COARSE)), (chance.whole(3, 40), chance.whole(3, 25))
        cv2.ellipse(glare, centre, axes, chance.between(0, 180), 0, 360, (chance.between(0.25, 1),), cv2.FILLED)
    glare = np.asarray(cv2.resize(cv2.GaussianBlur(glare, (0, 0), chance.scale(1.5, 9)), (size, size)), np.float32)
    return as_pixels(cv2.blendLinear(np.full_like(picture, 252), picture, glare, 1 - glare)), glare


def blur(picture: Pixels, index_size: float, chance: Chance) -> tuple[Pixels, float]:
    """Defocus and shake in proportion to the size of an index. Also returns the whole blur's deviation in pixels."""
    defocus = max(0.35, index_size * chance.scale(0.015, 0.1)) if chance.happens(0.5) else 0
    shake = index_size * chance.between(0.1, 0.5) if chance.happens(0.22) else 0
    if defocus:
        picture = as_pixels(cv2.GaussianBlur(picture, (0, 0), defocus))
    if shake:
        picture = _shake(picture, shake, chance)
    return picture, math.hypot(_PIXEL_BLUR, defocus, shake / 4.5)


def film(picture: Pixels, chance: Chance) -> tuple[Pixels, float]:
    """What a video codec leaves: less detail, and colour that bleeds and fades. Also returns the blur that it adds."""
    size = picture.shape[0]
    coarse = round(size / max(1, chance.between(0.5, 1.5)))
    small = cv2.resize(picture, (coarse, coarse), interpolation=cv2.INTER_AREA)
    light, red, blue = cv2.split(cv2.cvtColor(small, cv2.COLOR_BGR2YCrCb))
    bleed = chance.scale(0.3, 1.8)
    channels = [light, cv2.GaussianBlur(red, (0, 0), bleed), cv2.GaussianBlur(blue, (0, 0), bleed)]
    # WebP is a video codec's key frame, so it smears as one does.
    quality = [cv2.IMWRITE_WEBP_QUALITY, chance.whole(20, 85)]
    _, webp = cv2.imencode(".webp", cv2.cvtColor(cv2.merge(channels), cv2.COLOR_YCrCb2BGR), quality)
    coded = decode_own(webp.tobytes())
    return as_pixels(cv2.resize(coded, (size, size), interpolation=cv2.INTER_CUBIC)), 0.45 * size / coarse


def photograph(picture: Pixels, chance: Chance) -> bytes:
    """Colour cast, exposure, noise, sharpening and JPEG."""
    if chance.happens(0.04):
        picture = as_pixels(cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR))
    dim = chance.happens(0.2)
    warmth = chance.between(0, 0.45) if dim else chance.about(0.14) + 0.04
    cast = np.exp([-warmth, chance.about(0.04), warmth])
    exposure = chance.scale(0.18, 0.5) if dim else chance.between(0.6, 2.1 if chance.happens(0.15) else 1.25)
    haze = chance.pick([0, 0, 0.05, 0.15])
    curve = (haze + (1 - haze) * np.linspace(0, 1, 256) ** chance.scale(0.7, 1.5))[:, None] * cast / cast.max()
    picture = as_pixels(cv2.LUT(picture, as_pixels((curve * exposure * 255).clip(0, 255))[None]))
    if chance.happens(0.25):
        grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        saturation = chance.between(0.5, 1.3)
        picture = as_pixels(cv2.addWeighted(picture, saturation, grey, 1 - saturation, 0))
    if dim or chance.happens(0.5):
        noise = np.empty(picture.shape, np.int16)
        cv2.setRNGSeed(chance.whole(0, 2**31 - 1))
        cv2.randn(noise, np.zeros(3), np.full(3, chance.scale(1, 5 if dim else 8)))
        picture = as_pixels(cv2.add(picture, noise, dtype=cv2.CV_8U))
    if chance.happens(0.3):
        amount = chance.between(0.3, 1.3)
        soft = cv2.GaussianBlur(picture, (0, 0), chance.between(0.8, 2))
        picture = as_pixels(cv2.addWeighted(picture, 1 + amount, soft, -amount, 0))
    return encode_jpeg(picture, chance.whole(28, 60) if chance.happens(0.3) else chance.whole(70, 95))


def _shake(picture: Pixels, length: float, chance: Chance) -> Pixels:
    reach = int(length / 2) + 1
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    angle = chance.between(0, np.pi)
    steps = np.linspace(-length / 2, length / 2, 32)
    rows, columns = (np.rint(reach + steps * part).astype(int) for part in (np.sin(angle), np.cos(angle)))
    np.add.at(kernel, (rows, columns), 1 / len(steps))
    return as_pixels(cv2.filter2D(picture, -1, kernel))
