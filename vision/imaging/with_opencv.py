"""`Imaging` on a server."""

import cv2
import numpy as np

from threesomes.vision.imaging import Matrix, Pixels, Size

_BILINEAR_FROM_SOURCE = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


def halved(pixels: Pixels) -> Pixels:
    height, width = max(1, pixels.shape[0] // 2), max(1, pixels.shape[1] // 2)
    return np.asarray(cv2.resize(pixels[: 2 * height, : 2 * width], (width, height)), np.uint8)


def scaled(pixels: Pixels, ratio: float) -> Pixels:
    return np.asarray(cv2.resize(pixels, None, fx=ratio, fy=ratio), np.uint8)


def shrunk(pixels: Pixels, size: Size) -> Pixels:
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)


def warp_affine(pixels: Pixels, matrix: Matrix, size: Size) -> Pixels:
    return np.asarray(cv2.warpAffine(pixels, matrix, size, flags=_BILINEAR_FROM_SOURCE), np.uint8)


def warps_affine(pixels: Pixels, matrices: Matrix, size: Size) -> Pixels:
    return np.stack([warp_affine(pixels, matrix, size) for matrix in matrices])


def warp_perspective(pixels: Pixels, matrix: Matrix, size: Size) -> Pixels:
    return np.asarray(cv2.warpPerspective(pixels, matrix, size, flags=_BILINEAR_FROM_SOURCE), np.uint8)


def brightened(pixels: Pixels, gains: Matrix) -> Pixels:
    return np.asarray(cv2.transform(pixels, np.diag(gains)), np.uint8)


def padded(pixels: Pixels, right: int, below: int) -> Pixels:
    return np.asarray(cv2.copyMakeBorder(pixels, 0, below, 0, right, cv2.BORDER_REPLICATE), np.uint8)


def flipped(pixels: Pixels) -> Pixels:
    return np.asarray(cv2.flip(pixels, 1), np.uint8)
