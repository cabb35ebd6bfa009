"""What the card picker shows for a typed text. The rules' own parser reads it, so the two cannot disagree."""

from contextlib import suppress
from typing import Final

from flask import Blueprint, request

from threesomes.rules.errors import RuleError
from threesomes.rules.parsing import codes, scan
from threesomes.webapp.languages.typed_cards import in_english

_MOST_UNREAD_WORDS: Final = 8

blueprint = Blueprint("picker", __name__)


@blueprint.get("/typed-cards")
def read() -> dict[str, object]:
    """The cards that `text` starts with, and the words after them that are not cards yet."""
    text = request.args.get("text", "")
    words = text.split()
    for count in range(len(words), max(0, len(words) - _MOST_UNREAD_WORDS), -1):
        with suppress(RuleError):
            return {"cards": codes(scan(in_english(" ".join(words[:count])))), "unread": words[count:]}
    return {"cards": [], "unread": words}
