"""The schema as the newest migration leaves it. Times are seconds since 1970."""

from typing import Final

from sqlalchemy import Column, Double, ForeignKey, Index, Integer, LargeBinary, MetaData, String, Table, Text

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
)

members: Final = Table(
    "members",
    metadata,
    Column("browser", String(64), primary_key=True),
    Column("session_id", String(32), ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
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
    Index("games_by_session", "session_id"),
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
