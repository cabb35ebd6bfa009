"""Threed's art sets and their pictures."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Index, Integer, LargeBinary, String, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "art_sets",
        Column("id", String(32), primary_key=True),
        Column("browser", String(64), nullable=False),
        Column("kind", String(16), nullable=False),
        Column("name", Text),
        Column("changed_at", Double, nullable=False),
        Index("art_sets_by_browser", "browser"),
    )
    op.create_table(
        "art_pictures",
        Column("id", String(32), primary_key=True),
        Column("set_id", String(32), ForeignKey("art_sets.id", ondelete="CASCADE"), nullable=False),
        Column("place", Integer, nullable=False),
        Column("jpeg", LargeBinary, nullable=False),
        Index("art_pictures_by_set", "set_id"),
    )
