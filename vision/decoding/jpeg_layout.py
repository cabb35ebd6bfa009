"""What a JPEG's markers say, read with a bound on the work. Damaged metadata is no reason to refuse a photo."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

START, END = b"\xff\xd8", b"\xff\xd9"

# Cameras write a few dozen segments, and a progressive picture has about ten scans, each a pass over all its pixels.
_MOST_SEGMENTS = 2_000
_MOST_SCANS = 40
# Not a stuffed byte, padding, or a marker that stands alone.
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_SEQUENTIAL_FRAMES, _PROGRESSIVE_FRAMES = (0xC0, 0xC1, 0xC9), (0xC2, 0xCA)
_SCAN, _END, _EXIF = 0xDA, 0xD9, 0xE1
_TABLES = (0xC4, 0xCC, 0xDB, 0xDD)
# These two say how the colours are coded: each marker's first bytes, and its length.
_COLOUR_NOTES = {0xE0: (b"JFIF\0", 14), 0xEE: (b"Adobe", 12)}
_LONGEST_HEADER = 100_000
_EXIF_START = b"Exif\0\0"
_ORIENTATION_TAG = 0x0112
_LAST_COEFFICIENT = 63


@dataclass(frozen=True)
class Layout:
    header: bytes
    """The few segments that say how to decode it, without the metadata."""
    start: int
    """Where in the file the coded pixels begin."""
    width: int
    height: int
    orientation: int
    held_bytes_a_pixel: float
    """What the decoder must keep until the last scan. 0 for the usual kind, which has one and shrinks as it decodes."""


class _Segment(NamedTuple):
    marker: int
    body: bytes
    end: int


def layout_of(data: bytes) -> Layout:
    """Raises `ValueError`, `IndexError` or `struct.error` for a file that is damaged."""
    segments = _segments(data)
    header, frames, exif = START, [], b""
    for segment in segments:
        header += _needed(segment)
        if len(header) > _LONGEST_HEADER:
            raise ValueError("There are too many tables")
        if segment.marker in _SEQUENTIAL_FRAMES + _PROGRESSIVE_FRAMES:
            frames.append(segment)
        elif segment.marker == _EXIF and segment.body.startswith(_EXIF_START):
            exif = exif or segment.body.removeprefix(_EXIF_START)
        elif segment.marker == _SCAN:
            break
    else:
        raise ValueError("There is no picture")
    ((kind, frame, _),), scan = frames, segment.body
    height, width, components = struct.unpack_from(">HHB", frame, 1)
    held = 0.0
    if kind in _PROGRESSIVE_FRAMES or scan[0] < components:
        _check_scans(scan, segments, components)
        held = _coefficient_bytes(frame[7::3][:components])
    return Layout(header, segment.end, width, height, _orientation(exif), held)


def _needed(segment: _Segment) -> bytes:
    """The segment as it is written, or nothing if the decoder can do without it."""
    marker, body, _ = segment
    if marker in _COLOUR_NOTES:
        first_bytes, length = _COLOUR_NOTES[marker]
        if not body.startswith(first_bytes) or len(body) < length:
            return b""
    elif marker not in (*_TABLES, *_SEQUENTIAL_FRAMES, *_PROGRESSIVE_FRAMES, _SCAN):
        return b""
    return struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body


def _segments(data: bytes) -> Iterator[_Segment]:
    """Each marker with its body, up to the end of the picture."""
    place = len(START)
    for _ in range(_MOST_SEGMENTS):
        if (found := _MARKER.search(data, place)) is None:
            return
        marker = found[0][1]
        if marker == _END:
            yield _Segment(marker, b"", found.end())
            return
        (length,) = struct.unpack_from(">H", data, found.end())
        place = found.end() + max(length, 2)
        yield _Segment(marker, data[found.end() + 2 : place], place)
    raise ValueError("There are too many segments")


def _check_scans(first: bytes, rest: Iterator[_Segment], components: int) -> None:
    """Without its end marker, the picture is whole if each component has had its finest scan."""
    scans, ended = [first], False
    for marker, body, _ in rest:
        ended = marker == _END
        if marker == _SCAN:
            scans.append(body)
        if len(scans) > _MOST_SCANS:
            raise ValueError("There are too many scans")
    finest = [scan for scan in scans if scan[-2] == _LAST_COEFFICIENT and scan[-1] & 0x0F == 0]
    if not ended and len({component for scan in finest for component in scan[1:-3:2]}) < components:
        raise ValueError("The picture is cut off")


def _coefficient_bytes(samplings: bytes) -> float:
    """Two bytes a sample, and colour usually has fewer samples than brightness."""
    across, down = [sampling >> 4 for sampling in samplings], [sampling & 0x0F for sampling in samplings]
    if not min(across + down):
        raise ValueError("A component has no samples")
    return 2 * sum(x * y for x, y in zip(across, down, strict=True)) / (max(across) * max(down))


def _orientation(exif: bytes) -> int:
    """1 to 8. Pillow would load every tag to find it, and a few kilobytes of tags can claim gigabytes."""
    order = "<" if exif.startswith(b"II") else ">"
    try:
        (start,) = struct.unpack_from(f"{order}I", exif, 4)
        for number in range(struct.unpack_from(f"{order}H", exif, start)[0]):
            tag, kind, _, value = struct.unpack_from(f"{order}HHI4s", exif, start + 2 + 12 * number)
            if tag == _ORIENTATION_TAG:
                orientation: int = struct.unpack_from(order + ("I" if kind == 4 else "H"), value)[0]
                return orientation if 1 <= orientation <= 8 else 1
    except struct.error:
        pass
    return 1
