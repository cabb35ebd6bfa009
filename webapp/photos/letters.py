"""A game learns the language of its pack's letters, so that a V, the French jack and the Dutch queen, is asked once."""

from typing import Final

from flask import g, request

from threesomes.rules.cards import Card
from threesomes.vision.symbols import COURT_LETTERS
from threesomes.webapp.storage import draft_store

_DRAFT: Final = "letters"


def letters_of(game_id: str) -> str | None:
    """The language that a game has learnt on any of its phones, if it has."""
    known = draft_store().get(_owner(game_id), _DRAFT) if game_id else None
    return known if known in COURT_LETTERS else None


def learn_letters(game_id: str, letters: str | None) -> None:
    if game_id and letters and letters != letters_of(game_id):
        draft_store().put(_owner(game_id), _DRAFT, letters)


def printed_rank(card: Card) -> str:
    """A card's rank as the pack of this page's game prints it: "V" for a French jack. A page may set `g.letters`."""
    if card.rank.isdigit() or card.is_joker:
        return card.rank
    if "letters" not in g:
        g.letters = letters_of((request.view_args or {}).get("game_id", ""))
    printed = {rank: letter for letter, rank in COURT_LETTERS[g.letters or "english"].items()}
    return printed.get(card.rank, card.rank)


def language_where(printed: str, means: str) -> str | None:
    """The language that is shown by a letter meaning this rank, if it is a letter on which languages disagree."""
    ranks = {language: letters[printed] for language, letters in COURT_LETTERS.items() if printed in letters}
    fitting = [language for language, rank in ranks.items() if rank == means]
    return fitting[0] if len(fitting) == 1 and len(ranks) > 1 else None


def _owner(game_id: str) -> str:
    """It is no part of the record, so it is a draft; but the game's, where other drafts are a browser's."""
    return f"game/{game_id}"
