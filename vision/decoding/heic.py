"""HEIC to JPEG, in a process of its own: a damaged file can crash the decoder, and would take the server with it."""

import io
import subprocess
import sys

_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"hevm", b"hevs", b"mif1", b"msf1")
_SECONDS = 25
_TOO_LARGE = 3


class TooLargeError(Exception):
    """The picture has more pixels than were allowed."""


def is_heic(data: bytes) -> bool:
    return data[4:8] == b"ftyp" and data[8:12] in _BRANDS


def to_jpeg(data: bytes, max_pixels: int) -> bytes:
    """The picture, upright and at its full size. Raises `TooLargeError`, or `OSError` if it cannot be decoded."""
    command = [sys.executable, "-P", __file__, str(max_pixels)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired as error:
        raise OSError("The HEIC decoder took too long") from error
    if done.returncode == _TOO_LARGE:
        raise TooLargeError
    if done.returncode:
        raise OSError(f"The HEIC decoder ended with status {done.returncode}")
    return done.stdout


def _convert(max_pixels: int) -> None:
    import pi_heif
    from PIL import Image

    file = pi_heif.open_heif(io.BytesIO(sys.stdin.buffer.read()))
    if file.size[0] * file.size[1] > max_pixels:
        sys.exit(_TOO_LARGE)
    image = Image.frombytes(file.mode, file.size, file.data, "raw", file.mode, file.stride)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    jpeg = io.BytesIO()
    image.convert("RGB").save(jpeg, "JPEG", quality=95, subsampling=0)
    sys.stdout.buffer.write(jpeg.getbuffer())


if __name__ == "__main__":
    _convert(int(sys.argv[1]))
