"""For sessions and their standings, which are no longer worked out by replaying every game."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from threesomes.rules.game import PlayerId
from threesomes.webapp.games.standings import Standing, record_of
from threesomes.webapp.sessions.archive import export_session
from threesomes.webapp.storage import game_store
from threesomes.webapp.storage.games import AnyGame
from threesomes.webapp.storage.results import Tally, rows_of
from threesomes.webapp.storage.sessions import Session


@dataclass(frozen=True, slots=True)
class Summary:
    session: Session
    games: list[AnyGame]
    standings: list[Standing]


def games_of(session: Session) -> list[AnyGame]:
    return [game_store().get(game_id) for game_id in session.games]


def summaries(sessions: Iterable[Session]) -> list[Summary]:
    return [Summary(session, games := games_of(session), standings(games)) for session in sessions]


def standings(games: Iterable[AnyGame]) -> list[Standing]:
    rows = [row for game in games for row in rows_of(game)]
    tallies = [Tally(row["name"], (), row["played"], row["won"], place, place) for place, row in enumerate(rows)]
    return record_of(tallies, {}, lambda some, others: False).standings


def ranking(game: AnyGame) -> list[PlayerId]:
    return game.ranking()


def export(session: Session) -> dict[str, Any]:
    file: dict[str, Any] = json.loads(export_session(session))
    return file
