"""Who is ahead, in one game and over a session."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from threesomes.rules.game import PlayerId, name_key
from threesomes.webapp.storage import game_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.storage.sessions import Session


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    name: str
    won: int
    played: int


def games_of(session: Session) -> list[AnyGame]:
    return [game_store().get(game_id) for game_id in session.games]


def standings(games: Iterable[AnyGame]) -> list[Standing]:
    """Games won, most first. A name is one person throughout; a shared win counts for each; equals share a place."""
    names: dict[str, str] = {}
    won: Counter[str] = Counter()
    played: Counter[str] = Counter()
    for game in games:
        keys = {player: name_key(game.names[player]) for player in game.position.totals}
        names |= {key: game.names[player] for player, key in keys.items()}
        if game.finished:
            played.update(keys.values())
            won.update(keys[player] for player in game.winners)
    return [
        Standing(1 + sum(other > won[key] for other in won.values()), names[key], won[key], played[key])
        for key in sorted(names, key=lambda key: -won[key])
    ]


def ranking(game: AnyGame) -> list[PlayerId]:
    """The winners, then the others by their totals, then those who left."""
    position = game.position
    sign = 1 if game.rules.low_wins else -1
    return sorted(
        position.totals,
        key=lambda player: (player not in game.winners, player not in position.seated, sign * position.totals[player]),
    )
