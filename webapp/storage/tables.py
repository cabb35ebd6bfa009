"""The schema as the newest migration leaves it. Times are seconds since 1970.

An `id` is the key to a game, session or group on this server. A `uid` is its identity, which is the same in every copy
and every file, and opens nothing. A row with `deleted_at` is in the bin.
"""

from secrets import token_hex
from typing import Final

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    false,
    text,
    true,
)

BIN_DAYS: Final = 30
BIN_SECONDS: Final = BIN_DAYS * 24 * 3600

metadata: Final = MetaData()

_BINNED: Final = text("deleted_at IS NOT NULL")

secrets: Final = Table(
    "secrets",
    metadata,
    Column("name", String(40), primary_key=True),
    Column("value", Text, nullable=False),
)

sessions: Final = Table(
    "sessions",
    metadata,
    Column("id", String(32), primary_key=True),
    # Counts the games added and deleted, for phones that poll.
    Column("version", Integer, nullable=False),
    Column("name", Text),
    # Opens the scores, and nothing that can change them.
    Column("watch_id", String(32), default=lambda: token_hex(16)),
    Column("group_id", String(32)),
    # False from a migration until `backfill` has been over it.
    Column("backfilled", Boolean, nullable=False, default=True, server_default=false()),
    Column("uid", String(32), nullable=False, server_default=""),
    # Set while none of its games is outside the bin.
    Column("deleted_at", Double),
    # Tells an original from a copy that was imported later.
    Column("stored_at", Double, nullable=False, server_default="0"),
    Column("renames", Integer, nullable=False, server_default="0"),
    # When it last went into or out of a group, and the group that it last left.
    Column("moved_at", Double, nullable=False, server_default="0"),
    Column("left_group_id", String(32)),
    # An owner has closed it; and when one last reopened it.
    Column("closed", Boolean, nullable=False, server_default=false()),
    Column("opened_at", Double, nullable=False, server_default="0"),
    Index("sessions_by_uid", "uid"),
    Index("sessions_by_left_group", "left_group_id"),
    Index("sessions_by_watch_id", "watch_id", unique=True),
    Index("sessions_by_group", "group_id"),
)

members: Final = Table(
    "members",
    metadata,
    Column("browser", String(64), primary_key=True),
    Column("session_id", String(32), ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
    Column("started", Boolean, nullable=False, server_default=false()),
    # The table that this browser last opened.
    Column("last_game", String(32)),
    Index("members_by_session", "session_id"),
)

games: Final = Table(
    "games",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("session_id", String(32), ForeignKey("sessions.id", ondelete="CASCADE"), nullable=False),
    Column("place", Integer, nullable=False),
    Column("kind", String(40), nullable=False),
    Column("setup", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("key", String(64)),
    Column("changed_at", Double, nullable=False),
    Column("uid", String(32), nullable=False, server_default=""),
    Column("deleted_at", Double),
    Column("restores", Integer, nullable=False, server_default="0"),
    # In the bin because the game went on differently elsewhere, and the other version counts.
    Column("set_aside", Boolean, nullable=False, server_default=false()),
    # How often somebody has chosen between its versions.
    Column("choices", Integer, nullable=False, server_default="0"),
    # The players' time zone when it began, in minutes east of UTC.
    Column("utc_offset", Integer, nullable=False, server_default="0"),
    # It is partial on PostgreSQL too, but saying so here would have every phone load that dialect.
    Index("games_by_deletion", "deleted_at", sqlite_where=_BINNED),
    Index("games_by_session", "session_id", "changed_at"),
    Index("games_by_key", "key", unique=True),
)

changes: Final = Table(
    "changes",
    metadata,
    Column("game_id", String(32), ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("key", Text),
    Column("change", Text, nullable=False),
    Index("changes_by_key", "game_id", "key", unique=True),
)

# A row a player, saying how each game stands, so that lists and standings replay nothing.
# The game's session, group, kind and time are repeated here so that standings are read from an index alone.
results: Final = Table(
    "results",
    metadata,
    Column("game_id", String(32), ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    # Both are null while the game is in the bin.
    Column("session_id", String(32)),
    Column("group_id", String(32)),
    Column("kind", String(40), nullable=False),
    Column("title", Text, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("name", Text, nullable=False),
    Column("seated", Boolean, nullable=False),
    Column("total", Integer, nullable=False),
    # 1 or 0, to be summed.
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    # `started_at` as the players' clocks showed it.
    Column("local_time", Double, nullable=False, server_default="0"),
    # It counts in a group's standings.
    Column("ranked", Boolean, nullable=False, server_default=true()),
    Index("results_by_session", "session_id", "name", "started_at", "played", "won"),
    Index("results_by_group", "group_id", "ranked", "name", "kind", "local_time", "played", "won"),
    Index("results_by_state", "session_id", "finished"),
)

groups: Final = Table(
    "groups",
    metadata,
    Column("id", String(32), primary_key=True),
    # Opens the standings, and nothing that can change them.
    Column("standings_id", String(32), nullable=False),
    Column("name", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("uid", String(32), nullable=False, server_default=""),
    Column("deleted_at", Double),
    Column("stored_at", Double, nullable=False, server_default="0"),
    Column("renames", Integer, nullable=False, server_default="0"),
    Column("restores", Integer, nullable=False, server_default="0"),
    Index("groups_by_standings_id", "standings_id", unique=True),
)

organisers: Final = Table(
    "organisers",
    metadata,
    Column("browser", String(64), primary_key=True),
    Column("group_id", String(32), ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True),
    Index("organisers_by_group", "group_id"),
)

# Whom a spelling stands for, in the group or session whose id is `holder`.
merges: Final = Table(
    "merges",
    metadata,
    Column("holder", String(32), primary_key=True),
    Column("spelling", Text, primary_key=True),
    Column("person", Text),
    Column("decided_at", Double, nullable=False),
)

# The games and groups that a browser, session or group knows to have been deleted. These outlast the bin.
deletions: Final = Table(
    "deletions",
    metadata,
    Column("holder", String(64), primary_key=True),
    Column("uid", String(32), primary_key=True),
    Column("times", Integer, nullable=False),
    Column("made_here", Boolean, nullable=False),
)

# Only those of which there is something to note.
browsers: Final = Table(
    "browsers",
    metadata,
    Column("id", String(64), primary_key=True),
    # False for a script that was given a cookie and has never sent it back.
    Column("keeps_cookie", Boolean, nullable=False, server_default=true()),
    Column("imports", Integer, nullable=False, server_default="0"),
    Column("exported_at", Double),
)

transfers: Final = Table(
    "transfers",
    metadata,
    Column("browser", String(64), primary_key=True),
    Column("code_hash", String(64), nullable=False),
    Column("expires_at", Double, nullable=False),
    Index("transfers_by_code", "code_hash", unique=True),
)

drafts: Final = Table(
    "drafts",
    metadata,
    Column("browser", String(64), primary_key=True),
    Column("name", String(64), primary_key=True),
    Column("saved_at", Double, nullable=False),
    Column("data", Text, nullable=False),
    Column("photo_at", Double),
    Column("photo", LargeBinary),
    Index("drafts_by_age", "saved_at"),
    Index("drafts_by_photo_age", "photo_at"),
)

art_sets: Final = Table(
    "art_sets",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("browser", String(64), nullable=False),
    Column("kind", String(16), nullable=False),
    # A set without a name is still being made. Once it has one, its pictures never change.
    Column("name", Text),
    Column("changed_at", Double, nullable=False),
    Index("art_sets_by_browser", "browser"),
)

art_pictures: Final = Table(
    "art_pictures",
    metadata,
    # A changed picture gets a new id, so browsers may keep it for good.
    Column("id", String(32), primary_key=True),
    Column("set_id", String(32), ForeignKey("art_sets.id", ondelete="CASCADE"), nullable=False),
    Column("place", Integer, nullable=False),
    Column("jpeg", LargeBinary, nullable=False),
    Index("art_pictures_by_set", "set_id"),
)

# The browsers that list a set besides the one that made it.
art_set_lists: Final = Table(
    "art_set_lists",
    metadata,
    Column("browser", String(64), primary_key=True),
    Column("set_id", String(32), ForeignKey("art_sets.id", ondelete="CASCADE"), primary_key=True),
    # What this browser calls it, if not what its maker does.
    Column("name", Text),
    Index("art_set_lists_by_set", "set_id"),
)

# A set that a script imported has no browser, and lasts as long as a session that it came with.
imported_art_sets: Final = Table(
    "imported_art_sets",
    metadata,
    Column("session_id", String(32), ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
    Column("set_id", String(32), ForeignKey("art_sets.id", ondelete="CASCADE"), primary_key=True),
    Index("imported_art_sets_by_set", "set_id"),
)
