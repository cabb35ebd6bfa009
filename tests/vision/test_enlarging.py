"""A far table is enlarged about as crisply as OpenCV's bicubic warp would do it."""

import cv2
import numpy as np
import pytest

from threesomes.vision.imaging import imaging
from threesomes.vision.watching.enlarging import crisply_warped

FRAME = cv2.blur(np.random.default_rng(0).integers(0, 256, (60, 80, 3), np.uint8), (2, 2))
SIZE = (120, 90)


def test_it_is_much_nearer_to_bicubic_than_bilinear_is():
    to_frame = np.array([[0.4, 0.05, 12.3], [-0.05, 0.4, 14.6], [0, 0.0005, 1]])
    bicubic = cv2.warpPerspective(FRAME, to_frame, SIZE, flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP).astype(int)
    warps = crisply_warped, imaging().warp_perspective
    crisp, bilinear = (np.abs(warp(FRAME, to_frame, SIZE) - bicubic).mean() for warp in warps)
    assert crisp < bilinear / 2


@pytest.mark.parametrize("shift", [-500, 500])
def test_what_lies_outside_the_frame_is_black(shift):
    assert not crisply_warped(FRAME, np.array([[0.4, 0, shift], [0, 0.4, shift], [0, 0, 1]]), SIZE).any()
