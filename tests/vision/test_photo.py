import io
import struct
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageOps

from threesomes.vision import errors
from threesomes.vision.decoding import apart, converter
from threesomes.vision.photo import PhotoError, decode

INPUTS = Path(__file__).parents[3] / "shared" / "inputs"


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


def with_segment(jpeg, marker, body):
    return jpeg[:2] + struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body + jpeg[2:]


def noise(size=(300, 200)):
    return Image.fromarray(np.random.default_rng(1).integers(0, 256, (size[1], size[0], 3), np.uint8))


def assert_shows(opened, image):
    assert (opened.width, opened.height) == image.size
    assert np.abs(opened.pixels[..., ::-1].astype(int) - np.asarray(image.convert("RGB"))).mean() < 8


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", "RGB"), ("JPEG", "L"), ("JPEG", "CMYK"), ("WEBP", "RGB"), ("WEBP", "RGBA")]
    + [("PNG", mode) for mode in ("RGB", "RGBA", "L", "LA", "P", "1")]
    + [("AVIF", "RGB"), ("GIF", "P"), ("TIFF", "RGB"), ("TIFF", "CMYK"), ("BMP", "RGB")],
)
def test_each_format_and_colour_mode_opens(kind, mode):
    image = picture().convert(mode)
    assert_shows(decode(saved(image, kind)), image)


def test_heic_opens_upright(request):
    # Stored on its side, as a phone held upright stores it.
    opened = decode((request.path.parent / "turned.heic").read_bytes())
    assert_shows(opened, picture().rotate(-90, expand=True))


@pytest.fixture
def decoder_that(tmp_path, monkeypatch):
    """Decodes a picture with a converter whose work is replaced by some lines of Python, under the same limits."""

    def decode_with(lines, data=None):
        source = Path(converter.__file__).read_text()
        script = tmp_path / "converter.py"
        script.write_text(source.replace("    size, image = ", f"    import os, time; {lines}\n    size, image = "))
        monkeypatch.setattr(converter, "__file__", str(script))
        return decode(data or saved(picture(), "PNG"))

    return decode_with


def test_a_file_that_crashes_its_decoder_is_refused(decoder_that):
    with pytest.raises(PhotoError, match="damaged"):
        decoder_that("os.abort()")


def test_the_decoder_is_told_no_secrets(decoder_that, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgresql://ana:hunter2@db/games")
    decoder_that(f"open({str(tmp_path / 'seen')!r}, 'w').write(' '.join(os.environ))")
    # Python and macOS add the last two by themselves.
    allowed = {"PYTHONPATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "LC_CTYPE", "__CF_USER_TEXT_ENCODING"}
    assert set((tmp_path / "seen").read_text().split()) <= allowed


@pytest.mark.parametrize("megabytes", [70, 2000], ids=["watched", "capped"])
def test_a_decoder_that_takes_too_much_memory_is_stopped(decoder_that, monkeypatch, megabytes):
    if megabytes > 100 and sys.platform != "linux":
        pytest.skip("Only Linux caps a process's memory")
    monkeypatch.setattr(apart, "MOST_BYTES", 60_000_000)
    monkeypatch.setattr(apart, "MOST_SECONDS", 3600)
    with pytest.raises(PhotoError, match="too much memory"):
        decoder_that(f"held = b'x' * {megabytes}_000_000; time.sleep(30)")


def test_a_decoder_that_runs_on_is_stopped(decoder_that, monkeypatch):
    monkeypatch.setattr(apart, "MOST_SECONDS", 1)
    with pytest.raises(PhotoError, match="or time"):
        decoder_that("time.sleep(30)")


def test_the_heic_decoder_is_later_than_the_one_that_let_a_file_run_code():
    import pillow_heif

    assert tuple(map(int, pillow_heif.libheif_version().split(".")[:3])) > (1, 23, 0)


def test_each_format_has_room_for_what_phones_take():
    room = apart.MOST_BYTES - 2 * 15_000_000
    assert converter.most_pixels("HEIF", room) >= 8192 * 6144
    assert (
        min(converter.most_pixels(kind, room - 10_000_000) for kind in ("WEBP", "AVIF", "TIFF", "PNG")) >= 4096 * 3072
    )


def test_a_heic_past_the_limit_is_refused(request, decoder_that):
    with pytest.raises(PhotoError, match="megapixels"):
        decoder_that(
            "globals().update(MAX_OTHER_PIXELS=96 * 64 - 1)", (request.path.parent / "turned.heic").read_bytes()
        )


@pytest.mark.parametrize(
    ("kind", "orientation"),
    [("JPEG", orientation) for orientation in range(1, 9)] + [("PNG", 3), ("WEBP", 6), ("AVIF", 8), ("TIFF", 6)],
)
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


def test_a_large_picture_is_reduced_band_by_band_as_it_would_be_whole():
    image = noise((1501, 1001))
    opened = decode(saved(image, "BMP"), long_side=500)
    assert (opened.width, opened.height) == image.size
    assert np.array_equal(opened.pixels[..., ::-1], np.asarray(image.reduce(3)))


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda jpeg: jpeg[:-2],
        lambda jpeg: with_segment(jpeg, 0xE1, b"Exif\0\0II*\0\xff\xff"),
        lambda jpeg: jpeg[:-2] + b"stray bytes" + jpeg[-2:],
    ],
    ids=["no end marker", "short EXIF", "stray bytes"],
)
def test_a_whole_jpeg_with_a_flaw_opens_and_nothing_is_printed(spoil, progressive, capfd):
    jpeg = saved(noise(), "JPEG", progressive=progressive)
    assert np.array_equal(decode(spoil(jpeg)).pixels, decode(jpeg).pixels)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("name", ["seven.avif", "no-end-marker.jpg"])
def test_real_files_that_were_refused_are_read(client, name):
    if not INPUTS.is_dir():
        pytest.skip("The folder of sample files is not beside this checkout")
    with (INPUTS / name).open("rb") as file:
        cards = client.post("/api/v1/recognise", data={"photo": file}).json["cards"]
    assert " ".join(sorted(card["card"] for card in cards)) == "3H 4D 5C 5S 6H 8H 9H"


def with_many_tags(jpeg):
    """Each of 2,500 tags claims the same 30 kB."""
    tags = b"".join(struct.pack("<HHII", 40_000 + number, 7, 30_000, 8) for number in range(2500))
    return with_segment(jpeg, 0xE1, b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2500) + tags + bytes(40))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_metadata_that_claims_much_memory_is_not_given_it():
    jpeg = with_many_tags(saved(picture(), "JPEG"))
    tracemalloc.start()
    opened = decode(jpeg)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_shows(opened, picture())
    assert peak < 10_000_000


@pytest.mark.parametrize(
    "unusual",
    [
        lambda jpeg: jpeg[:-2] + jpeg[jpeg.rindex(b"\xff\xda") : -2] * 100 + jpeg[-2:],
        lambda jpeg: jpeg[:2] + b"\xff\xe5\0\2" * 60_000 + jpeg[2:],
        lambda jpeg: claiming_size(jpeg, 6000, 5000),
    ],
    ids=["many scans", "many segments", "many pixels"],
)
def test_only_an_ordinary_jpeg_is_opened_in_this_process(unusual, monkeypatch):
    monkeypatch.setattr(apart, "decode", lambda *_: ("apart", (99, 99)))
    jpeg = saved(picture(), "JPEG", progressive=True)
    assert_shows(decode(jpeg), picture())
    assert decode(unusual(jpeg)).pixels == "apart"


def test_a_refusal_has_a_code_and_values():
    with pytest.raises(PhotoError) as refusal:
        decode(claiming_size(saved(picture(), "JPEG"), 20000, 15000))
    assert (refusal.value.code, refusal.value.values) == ("too_many_pixels", {"megapixels": 205})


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
        (saved(picture(), "PPM"), "not a JPEG"),
        (saved(noise(), "JPEG", progressive=True)[:9000], "cut off"),
        (claiming_size(saved(picture(), "JPEG", progressive=True, subsampling=0), 8000, 6000), "over 34 megapixels"),
        (saved(Image.new("L", (5000, 4000)), "WEBP", lossless=True, method=0), "over 16 megapixels"),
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
    monkeypatch.setattr(errors, "MAX_BYTES", 100)
    with pytest.raises(PhotoError, match="MB"):
        decode(saved(picture(), "JPEG"))


@settings(max_examples=20, derandomize=True, deadline=None)
@given(progressive=st.booleans(), damage=st.data())
def test_a_damaged_jpeg_opens_or_is_refused(progressive, damage):
    assert_opens_or_is_refused(saved(picture(), "JPEG", progressive=progressive), damage)


@settings(max_examples=10, derandomize=True, deadline=None)
@given(kind=st.sampled_from(["PNG", "WEBP", "HEIC", "AVIF", "GIF", "TIFF", "BMP"]), damage=st.data())
def test_a_damaged_picture_of_another_format_opens_or_is_refused(request, kind, damage):
    whole = (request.path.parent / "turned.heic").read_bytes() if kind == "HEIC" else saved(picture(), kind)
    assert_opens_or_is_refused(whole, damage)


def assert_opens_or_is_refused(whole, damage):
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
