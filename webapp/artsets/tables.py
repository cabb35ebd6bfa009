"""Where art sets are kept."""

from typing import Final

from sqlalchemy import Column, Double, ForeignKey, Index, Integer, LargeBinary, String, Table, Text

from threesomes.webapp.storage.tables import metadata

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
