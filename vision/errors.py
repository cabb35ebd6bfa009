"""Why a file cannot be read as a photo, and the limits that it is held to."""

from collections.abc import Mapping
from typing import Any

from threesomes.rules.messages import Message, _

MAX_BYTES = 80_000_000
MIN_SIDE = 16

_SENTENCES = {
    "empty": _("That file is empty. Take the photo again, or enter the cards by hand."),
    "too_heavy": _(
        "That file is over {megabytes} MB. Send a smaller one, or enter the cards by hand.",
        megabytes=MAX_BYTES // 10**6,
    ),
    "unknown_format": _(
        "That file is not a JPEG, PNG, WebP, HEIC, AVIF, GIF, TIFF or BMP picture, or it is damaged. "
        "Choose a photo, or enter the cards by hand."
    ),
    "damaged": _("That photo is damaged or cut off. Take it again, or enter the cards by hand."),
    "too_hard": _("That picture takes too much memory or time to open. Send it as a JPEG, or enter the cards by hand."),
    "too_small": _("That picture is too small to show a card. Take a photo, or enter the cards by hand."),
}


class PhotoError(ValueError):
    """A photo that cannot be used. `message` is a sentence for the player, and `code` tells a program why."""

    def __init__(self, message: str, *, code: str = "photo") -> None:
        super().__init__(message)
        self.message, self.code = message, code

    @property
    def values(self) -> Mapping[str, Any]:
        """What the message names: {"megapixels": 52}."""
        return self.message.values if isinstance(self.message, Message) else {}


def refused(code: str) -> PhotoError:
    """The error for a file that is "empty", "too_heavy", "unknown_format", "damaged", "too_hard" or "too_small"."""
    return PhotoError(_SENTENCES[code], code=code)


def too_many_pixels(most: int) -> PhotoError:
    message = _(
        "That photo has over {megapixels} megapixels, the most for a file of its kind. "
        "Send a smaller one, or enter the cards by hand.",
        megapixels=most // 10**6,
    )
    return PhotoError(message, code="too_many_pixels")


def check_weight(data: bytes) -> None:
    """Raise `PhotoError` for a file that is empty or too heavy."""
    if not 0 < len(data) <= MAX_BYTES:
        raise refused("too_heavy" if data else "empty")


def check_size(width: int, height: int) -> None:
    """Raise `PhotoError` for a picture that is too small to show a card."""
    if min(width, height) < MIN_SIDE:
        raise refused("too_small")
