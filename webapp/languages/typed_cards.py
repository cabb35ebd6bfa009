"""Cards that are typed in the phone's language, put into the English that the rules read."""

import re
import unicodedata
from functools import cache
from typing import Final

from flask import request
from werkzeug.datastructures import ImmutableMultiDict

from threesomes.rules.cards import RANK_NAMES, SUIT_NAMES
from threesomes.rules.errors import RuleError
from threesomes.rules.messages import pgettext
from threesomes.rules.parsing import LONGEST_TEXT, scan
from threesomes.webapp.languages.choosing import language_code, language_of

# Translators: other words that people type for cards, besides the names of the ranks and suits: singulars, synonyms
# and the letters on the court cards. Each group is a rank, a suit sign, JOKER, or - for small words that are skipped.
_OTHER_SPELLINGS: Final = pgettext("typed cards", "♠=spade ♥=heart ♦=diamond ♣=club J=knave,j JOKER=joker -=of,and")
_SIGNS: Final = dict(zip("SHDC", "♠♥♦♣", strict=True))
_HYPHEN_AFTER_SUIT: Final = re.compile("(?<=[♠♥♦♣])-")
"""As in the German Herz-Neun."""
_WORD: Final = re.compile(r"[^\W\d_]+")


def in_english(typed: str) -> str:
    """Text that the rules can read as it is, such as the picker's own, is left alone."""
    if language_code() == "en" or len(typed) > LONGEST_TEXT or _is_readable(typed):
        return typed
    spellings = _spellings(language_code())
    composed = unicodedata.normalize("NFC", typed)
    translated = _WORD.sub(lambda word: spellings.get(_bare(word[0]), word[0]), composed)
    translated = _HYPHEN_AFTER_SUIT.sub(" ", translated)
    return translated if _is_readable(translated) else typed


def translate_typed_cards() -> None:
    """Before a request: the fields that a form lists under `typed` hold cards."""
    if request.method == "POST" and language_code() != "en" and (names := request.form.getlist("typed")):
        fields = request.form.items(multi=True)
        request.form = ImmutableMultiDict([(name, in_english(it) if name in names else it) for name, it in fields])


def _is_readable(typed: str) -> bool:
    try:
        scan(typed)
    except RuleError:
        return False
    return True


@cache
def _spellings(code: str) -> dict[str, str]:
    say = language_of(code).say
    spellings = {say(name): rank for rank, name in RANK_NAMES.items()}
    spellings |= {say(name): _SIGNS[suit] for suit, name in SUIT_NAMES.items()}
    for group in say(_OTHER_SPELLINGS).split():
        meaning, words = group.split("=")
        spellings |= dict.fromkeys(words.split(","), "" if meaning == "-" else meaning)
    return {_bare(word): meaning for word, meaning in spellings.items()}


def _bare(word: str) -> str:
    """Without case or accents."""
    return "".join(char for char in unicodedata.normalize("NFD", word.casefold()) if not unicodedata.combining(char))
