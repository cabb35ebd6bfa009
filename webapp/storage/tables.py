"""The schema as the newest migration leaves it. Times are seconds since 1970."""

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
)

metadata: Final = MetaData()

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
    # False for a session of release 1.0, until its games are first replayed into `results`.
    Column("has_results", Boolean, nullable=False, default=True, server_default=false()),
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
    Column("session_id", String(32), nullable=False),
    Column("group_id", String(32)),
    Column("kind", String(40), nullable=False),
    Column("title", Text, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("name", Text, nullable=False),
    # What the player was called before any renames, a name a line.
    Column("former_names", Text, nullable=False),
    Column("seated", Boolean, nullable=False),
    Column("total", Integer, nullable=False),
    # 1 or 0, to be summed.
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Index("results_by_session", "session_id", "name", "former_names", "started_at", "played", "won"),
    Index("results_by_group", "group_id", "name", "former_names", "kind", "started_at", "played", "won"),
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
    Index("groups_by_standings_id", "standings_id", unique=True),
)

organisers: Final = Table(
    "organisers",
    metadata,
    Column("browser", String(64), primary_key=True),
    Column("group_id", String(32), ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True),
    Index("organisers_by_group", "group_id"),
)

# Whom a spelling stands for in a group. One that stands for itself is kept apart, whatever renames suggest.
spellings: Final = Table(
    "spellings",
    metadata,
    Column("group_id", String(32), ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True),
    Column("spelling", Text, primary_key=True),
    Column("person", Text, nullable=False),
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
