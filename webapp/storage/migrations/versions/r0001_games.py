"""Sessions, games and their changes, drafts and the secret."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Index, Integer, LargeBinary, String, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "secrets",
        Column("name", String(40), primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.create_table(
        "sessions",
        Column("id", String(32), primary_key=True),
        Column("version", Integer, nullable=False),
    )
    op.create_table(
        "members",
        Column("browser", String(64), primary_key=True),
        Column("session_id", String(32), ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
        Index("members_by_session", "session_id"),
    )
    op.create_table(
        "games",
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
    op.create_table(
        "changes",
        Column("game_id", String(32), ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("version", Integer, primary_key=True, autoincrement=False),
        Column("key", Text),
        Column("change", Text, nullable=False),
        Index("changes_by_key", "game_id", "key", unique=True),
    )
    op.create_table(
        "drafts",
        Column("browser", String(64), primary_key=True),
        Column("name", String(64), primary_key=True),
        Column("saved_at", Double, nullable=False),
        Column("data", Text, nullable=False),
        Column("photo_at", Double),
        Column("photo", LargeBinary),
        Index("drafts_by_age", "saved_at"),
        Index("drafts_by_photo_age", "photo_at"),
    )
