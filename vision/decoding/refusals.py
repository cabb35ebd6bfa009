"""Why a file cannot be read as a photo, and what to do instead."""

from threesomes.vision.photo import MAX_BYTES, MIN_SIDE, PhotoError

EMPTY = "That file is empty. Take the photo again, or enter the cards by hand."
TOO_HEAVY = f"That file is over {MAX_BYTES // 10**6} MB. Send a smaller one, or enter the cards by hand."
UNKNOWN = (
    "That file is not a JPEG, PNG, WebP, HEIC, AVIF, GIF, TIFF or BMP picture. "
    "Choose a photo, or enter the cards by hand."
)
DAMAGED = "That photo is damaged or cut off. Take it again, or enter the cards by hand."
TOO_HARD = "That picture takes too much memory or time to open. Send it as a JPEG, or enter the cards by hand."


def check_size(width: int, height: int, most_pixels: int) -> None:
    if width * height > most_pixels:
        raise PhotoError(
            f"That photo has over {most_pixels // 10**6} megapixels, the most for a file of its kind. "
            "Send a smaller one, or enter the cards by hand."
        )
    if min(width, height) < MIN_SIDE:
        raise PhotoError("That picture is too small to show a card. Take a photo, or enter the cards by hand.")
