"""A game learns the language of its pack's letters, so that a V, the French jack and the Dutch queen, is asked once."""

from threesomes.vision.symbols import COURT_LETTERS
from threesomes.webapp.plumbing import drafts


def letters_of(game_id: str) -> str | None:
    """The language that this phone has learnt for a game, if it has."""
    known = drafts.get(_draft(game_id)) if game_id else None
    return known if known in COURT_LETTERS else None


def learn_letters(game_id: str, letters: str | None) -> None:
    if game_id and letters:
        drafts.put(_draft(game_id), letters)


def language_where(printed: str, means: str) -> str | None:
    """The language that is shown by a letter meaning this rank, if it is a letter on which languages disagree."""
    ranks = {language: letters[printed] for language, letters in COURT_LETTERS.items() if printed in letters}
    fitting = [language for language, rank in ranks.items() if rank == means]
    return fitting[0] if len(fitting) == 1 and len(ranks) > 1 else None


def _draft(game_id: str) -> str:
    return f"letters/{game_id}"
