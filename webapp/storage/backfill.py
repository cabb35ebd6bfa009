"""What releases 1.0 and 1.1 did not store, worked out from what they did. It runs in the migration's transaction."""

import json
from collections import defaultdict
from collections.abc import Collection
from itertools import groupby

from sqlalchemy import Connection, bindparam, exists, insert, literal, select, update

from threesomes.webapp.storage import merges, old_renames, results, tables
from threesomes.webapp.storage.art_set_lists import NO_BROWSER, keep_with_session
from threesomes.webapp.storage.games import replayed
from threesomes.webapp.storage.identities import old_game_uids, old_group_uid, old_session_uid
from threesomes.webapp.storage.old_renames import Seating
from threesomes.webapp.storage.tables import art_sets, browsers, changes, games, groups, members, organisers, sessions

_OLD_GAMES = select(games).join(sessions).where(~sessions.c.backfilled).order_by(games.c.session_id, games.c.place)


def backfill(connection: Connection) -> None:
    for group in connection.execute(select(groups).where(groups.c.uid == "")).all():
        connection.execute(update(groups).where(groups.c.id == group.id).values(uid=old_group_uid(group.created_at)))
    if connection.scalar(select(exists().where(~sessions.c.backfilled))):
        _give_uids(connection)
        _keep_guessed_merges(connection, _replay_where_needed(connection))
        _note_scripts(connection)
        _tie_scripts_art_sets_to_sessions(connection)
        connection.execute(update(sessions).values(backfilled=True))


def _give_uids(connection: Connection) -> None:
    game_rows, session_rows = [], []
    for session_id, rows in groupby(connection.execute(_OLD_GAMES), lambda row: row.session_id):
        setups = {row.id: (row.kind, json.loads(row.setup)) for row in rows}
        uids = old_game_uids((kind, setup["players"], setup["started_at"]) for kind, setup in setups.values())
        game_rows += [{"row": game_id, "uid": uid} for game_id, uid in zip(setups, uids, strict=True)]
        session_rows.append({"row": session_id, "uid": old_session_uid(uids[0])})
    for table, uid_rows in ((games, game_rows), (sessions, session_rows)):
        if uid_rows:
            connection.execute(update(table).where(table.c.id == bindparam("row")), uid_rows)


def _replay_where_needed(connection: Connection) -> dict[str, Seating]:
    """Store the results that 1.0 did not. Gives the seating of those games, and of every game with a rename."""
    has_result = exists().where(tables.results.c.game_id == games.c.id)
    has_rename = exists().where(changes.c.game_id == games.c.id, changes.c.change.startswith('{"op":"rename"'))
    seatings = {}
    for row in connection.execute(_OLD_GAMES.where(~has_result | has_rename)).all():
        game = replayed(connection, row.id)
        results.save(connection, game)
        seatings[game.id] = old_renames.seating_of(game)
    return seatings


def _keep_guessed_merges(connection: Connection, seatings: dict[str, Seating]) -> None:
    seats = tables.results
    of_session, of_group, group_of = defaultdict(list), defaultdict(list), {}
    for game_id, rows in groupby(connection.execute(select(seats).order_by(seats.c.game_id)), lambda row: row.game_id):
        first, *others = rows
        seating = seatings.get(game_id) or Seating(first.started_at, {row.name: () for row in (first, *others)})
        of_session[first.session_id].append(seating)
        of_group[first.group_id].append(seating)
        group_of[first.session_id] = first.group_id
    by_hand = merges.held_by(connection, select(groups.c.id))
    guesses = {
        group_id: old_renames.guessed(held, merges.people(by_hand[group_id]))
        for group_id, held in of_group.items()
        if group_id
    }
    for session_id, group_id in group_of.items():
        overruled = old_renames.spellings_in(guesses.get(group_id, {}))
        guesses[session_id] = old_renames.guessed(of_session[session_id], merges.people(by_hand[group_id]), overruled)
    for holder, guessed in guesses.items():
        if guessed:
            merges.write(connection, holder, by_hand[holder] | guessed)


def _note_scripts(connection: Connection) -> None:
    """An organiser that has never opened a table is taken for a script, until it sends its cookie."""
    unseen = select(organisers.c.browser, literal(False)).where(organisers.c.browser.not_in(select(members.c.browser)))
    connection.execute(insert(browsers).from_select(["id", "keeps_cookie"], unseen.distinct()))


def _tie_scripts_art_sets_to_sessions(connection: Connection) -> None:
    """1.0 gave a script's imported sets to a browser that never came back, so nobody could delete them."""
    seen = select(members.c.browser).union(select(organisers.c.browser))
    unseen = select(art_sets).where(art_sets.c.browser != NO_BROWSER, art_sets.c.browser.not_in(seen))
    for _browser, rows in groupby(
        connection.execute(unseen.order_by(art_sets.c.browser)).all(), lambda row: row.browser
    ):
        users = {row.id: _sessions_using(connection, row.id) for row in rows}
        if all(users.values()):  # Whoever has a set that no game uses made it by hand.
            for set_id, session_ids in users.items():
                connection.execute(update(art_sets).where(art_sets.c.id == set_id).values(browser=NO_BROWSER))
                for session_id in session_ids:
                    keep_with_session(connection, set_id, session_id)


def _sessions_using(connection: Connection, set_id: str) -> Collection[str]:
    query = select(games.c.session_id).join(changes).where(changes.c.change.contains(set_id))
    return connection.scalars(query.distinct()).all()
