"""Readers for the plain values in what players send."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from itertools import islice
from typing import Final

from threesomes.rules.errors import IllegalError, UnreadableError
from threesomes.rules.messages import _
from threesomes.rules.words import listed, quoted

# These turn the text around them backwards. The joiners that Indic scripts, Persian and emoji need are kept.
_DIRECTION_OVERRIDES: Final = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

DASHES: Final = dict.fromkeys(map(ord, "−‐‑‒–—―﹣－"), "-")
"""For `str.translate`: what keyboards and word processors make of a hyphen or a minus."""

_LONGEST_NUMBER: Final = 100
# Typed text may shrink as it is tidied, but never to a tenth. Normalising takes quadratic time, so this comes first.
_MOST_SHRINKING: Final = 10
_NUMBER: Final = re.compile(r"[-+]? ?(\d{1,18}|[1-9]\d{0,2}(?P<mark>[,.' ’٬])\d{3}((?P=mark)\d{3}){0,4})")


def plain(typed: str) -> str:
    """Short text without invisible marks, and with wide letters, dashes and any script's digits as ASCII has them."""
    # Raised digits and fractions are left as they are, or 1² would be read as 12.
    text = "".join(char if char.isnumeric() else unicodedata.normalize("NFKC", char) for char in typed).translate(
        DASHES
    )
    return "".join(str(unicodedata.decimal(char, char)) for char in text if unicodedata.category(char) != "Cf")


def split_numbers(typed: str, most: int) -> list[str]:
    """The first few items of a typed list, such as "50, 100"."""
    items = islice(re.finditer(r"[^\s,;，；、،؛]+", typed), most)
    return [item[0] for item in items]


def whole_number(value: object, what: str, low: int, high: int) -> int:
    """A whole number from `low` to `high`, sent as a number or typed. `what` opens the error's sentence."""
    if isinstance(value, str) and len(value) <= _LONGEST_NUMBER and _NUMBER.fullmatch(text := plain(value).strip()):
        value = int(re.sub(r"[^-\d]", "", text))
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        if value is None or value == "":
            raise UnreadableError(_("{what!c} must be a whole number.", what=what))
        raise UnreadableError(_("{what!c} must be a whole number, not {given}.", what=what, given=quoted(value)))
    if not low <= value <= high:
        values = {"what": what, "low": low, "high": high, "given": quoted(value)[1:-1]}
        raise IllegalError(_("{what!c} must be from {low:,} to {high:,}, not {given}.", **values))
    return value


def clean_text(value: object, what: str, longest: int) -> str:
    """One line of text in any script, composed, without control characters or spare spaces."""
    if not isinstance(value, str):
        raise UnreadableError(f"{what} must be text.")
    values = {"what": what, "most": longest, "given": quoted(value)}
    too_long = IllegalError(_("{what} can have at most {most} characters: shorten {given}.", **values))
    if len(value) > _MOST_SHRINKING * longest:
        raise too_long
    kept = (
        char
        for char in " ".join(value.split())
        if unicodedata.category(char) not in ("Cc", "Cs") and char not in _DIRECTION_OVERRIDES
    )
    text = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if all(unicodedata.category(char) in ("Cf", "Zs") for char in text):
        raise UnreadableError(_("{what} cannot be empty.", what=what))
    if len(text) > longest:
        raise too_long
    return text


def fields(value: object, what: str, allowed: Collection[str]) -> Mapping[str, object]:
    """An object with none but the `allowed` fields, so that a misspelt one is never silently dropped."""
    if not isinstance(value, Mapping):
        raise UnreadableError(f"{what} must be an object with {listed([quoted(name) for name in allowed])}.")
    for name in value:
        if name not in allowed:
            known = listed([quoted(known) for known in allowed])
            raise UnreadableError(f"{what} has no field {quoted(name)}. It takes {known}.")
    return value
