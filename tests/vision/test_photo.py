import io
import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageOps

from threesomes.vision import decoding
from threesomes.vision.photo import PhotoError, decode


def picture(size=(96, 64)):
    """Red at the top left, blue at the top right, white below."""
    image = Image.new("RGB", size, "white")
    image.paste((255, 0, 0), (0, 0, size[0] // 2, size[1] // 2))
    image.paste((0, 0, 255), (size[0] // 2, 0, size[0], size[1] // 2))
    return image


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def claiming_size(jpeg, width, height):
    start = max(jpeg.find(b"\xff\xc0"), jpeg.find(b"\xff\xc2")) + 5
    return jpeg[:start] + struct.pack(">HH", height, width) + jpeg[start + 4 :]


def assert_shows(opened, image):
    assert (opened.width, opened.height) == image.size
    assert np.abs(opened.pixels[..., ::-1].astype(int) - np.asarray(image.convert("RGB"))).mean() < 8


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", "RGB"), ("JPEG", "L"), ("JPEG", "CMYK"), ("WEBP", "RGB"), ("WEBP", "RGBA")]
    + [("PNG", mode) for mode in ("RGB", "RGBA", "L", "LA", "P", "1")],
)
def test_each_format_and_colour_mode_opens(kind, mode):
    image = picture().convert(mode)
    assert_shows(decode(saved(image, kind)), image)


def test_heic_opens_upright(request):
    # Stored on its side, as a phone held upright stores it.
    opened = decode((request.path.parent / "turned.heic").read_bytes())
    assert_shows(opened, picture().rotate(-90, expand=True))


def test_a_heic_that_crashes_its_decoder_is_refused(request):
    data = (request.path.parent / "turned.heic").read_bytes().replace(b"Exif", b"\xffxif", 1)
    with pytest.raises(PhotoError, match="damaged"):
        decode(data)


def test_a_heic_past_the_limit_is_refused(request, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_OTHER_PIXELS", 96 * 64 - 1)
    with pytest.raises(PhotoError, match="megapixels"):
        decode((request.path.parent / "turned.heic").read_bytes())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_orientation_comes_out_upright(kind, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    data = saved(picture(), kind, exif=exif)
    assert_shows(decode(data), ImageOps.exif_transpose(Image.open(io.BytesIO(data))))


def test_what_is_transparent_turns_white():
    assert decode(saved(Image.new("RGBA", (32, 32), (0, 0, 0, 0)), "PNG")).pixels.min() == 255


def test_sixteen_bit_grey_is_scaled_not_clipped():
    grey = Image.fromarray(np.full((32, 32), 0x8000, np.uint16))
    assert decode(saved(grey, "PNG")).pixels.max() == 128


def test_a_jpeg_with_a_second_picture_or_a_video_after_it_opens():
    assert_shows(decode(saved(picture(), "MPO", save_all=True, append_images=[picture((32, 32))])), picture())
    assert_shows(decode(saved(picture(), "JPEG") + b"\0\0\0\x18ftypmp42" * 99), picture())


def test_a_200_megapixel_jpeg_opens_at_an_eighth():
    opened = decode(saved(Image.new("L", (16320, 12240), 200), "JPEG"))
    assert (opened.width, opened.height, opened.pixels.shape, opened.scale) == (16320, 12240, (1530, 2040, 3), 8)


def test_the_copy_to_show_has_no_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "Phonemaker"
    assert b"Phonemaker" not in decode(saved(picture(), "JPEG", exif=exif)).jpeg()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"3h 4d 5c", "not a JPEG"),
        (saved(picture(), "GIF"), "not a JPEG"),
        (saved(picture((600, 400)), "JPEG")[:-900], "cut off"),
        (saved(picture((600, 400)), "PNG")[:-900], "cut off"),
        (saved(picture((8, 8)), "PNG"), "too small"),
        (claiming_size(saved(picture(), "JPEG"), 20000, 15000), "over 205 megapixels"),
        (claiming_size(saved(picture(), "JPEG", progressive=True), 9000, 9000), "over 52 megapixels"),
        (saved(Image.new("1", (8000, 8000)), "PNG"), "over 52 megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_the_way_on(data, cause):
    with pytest.raises(PhotoError, match=f"{cause}.*by hand"):
        decode(data)


def test_a_file_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(decoding, "MAX_BYTES", 100)
    with pytest.raises(PhotoError, match="MB"):
        decode(saved(picture(), "JPEG"))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(kind=st.sampled_from(["JPEG", "PNG", "WEBP", "HEIC"]), damage=st.data())
def test_a_damaged_photo_opens_or_is_refused(request, kind, damage):
    whole = (request.path.parent / "turned.heic").read_bytes() if kind == "HEIC" else saved(picture(), kind)
    data = bytearray(whole)
    for place, value in damage.draw(
        st.lists(st.tuples(st.integers(0, len(data) - 1), st.integers(0, 255)), max_size=6)
    ):
        data[place] = value
    try:
        opened = decode(bytes(data[: damage.draw(st.just(len(data)) | st.integers(0, len(data)))]))
    except PhotoError:
        return
    assert opened.pixels.shape[2] == 3
    assert opened.pixels.dtype == np.uint8
