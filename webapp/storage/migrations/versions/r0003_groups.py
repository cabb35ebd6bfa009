"""Results, groups, watch-only links, transfer codes, and who else has an art set."""

import secrets

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, String, Text, false, text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _extend_sessions()
    _add_results()
    _add_groups()
    op.create_table(
        "transfers",
        Column("browser", String(64), primary_key=True),
        Column("code_hash", String(64), nullable=False),
        Column("expires_at", Double, nullable=False),
        Index("transfers_by_code", "code_hash", unique=True),
    )
    op.create_table(
        "art_set_lists",
        Column("browser", String(64), primary_key=True),
        Column("set_id", String(32), ForeignKey("art_sets.id", ondelete="CASCADE"), primary_key=True),
        Index("art_set_lists_by_set", "set_id"),
    )
    op.create_table(
        "imported_art_sets",
        Column("session_id", String(32), ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
        Column("set_id", String(32), ForeignKey("art_sets.id", ondelete="CASCADE"), primary_key=True),
        Index("imported_art_sets_by_set", "set_id"),
    )


def _extend_sessions() -> None:
    op.add_column("sessions", Column("name", Text))
    op.add_column("sessions", Column("watch_id", String(32)))
    op.add_column("sessions", Column("group_id", String(32)))
    op.add_column("sessions", Column("has_results", Boolean, nullable=False, server_default=false()))
    connection = op.get_bind()
    ids = connection.scalars(text("SELECT id FROM sessions")).all()
    if ids:
        links = [{"id": session_id, "watch_id": secrets.token_hex(16)} for session_id in ids]
        connection.execute(text("UPDATE sessions SET watch_id = :watch_id WHERE id = :id"), links)
    op.create_index("sessions_by_watch_id", "sessions", ["watch_id"], unique=True)
    op.create_index("sessions_by_group", "sessions", ["group_id"])
    op.add_column("members", Column("started", Boolean, nullable=False, server_default=false()))
    op.add_column("members", Column("last_game", String(32)))
    op.drop_index("games_by_session", "games")
    op.create_index("games_by_session", "games", ["session_id", "changed_at"])


def _add_results() -> None:
    op.create_table(
        "results",
        Column("game_id", String(32), ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("session_id", String(32), nullable=False),
        Column("group_id", String(32)),
        Column("kind", String(40), nullable=False),
        Column("title", Text, nullable=False),
        Column("started_at", Double, nullable=False),
        Column("finished", Boolean, nullable=False),
        Column("name", Text, nullable=False),
        Column("former_names", Text, nullable=False),
        Column("seated", Boolean, nullable=False),
        Column("total", Integer, nullable=False),
        Column("played", Integer, nullable=False),
        Column("won", Integer, nullable=False),
        Index("results_by_session", "session_id", "name", "former_names", "started_at", "played", "won"),
        Index("results_by_group", "group_id", "name", "former_names", "kind", "started_at", "played", "won"),
        Index("results_by_state", "session_id", "finished"),
    )


def _add_groups() -> None:
    op.create_table(
        "groups",
        Column("id", String(32), primary_key=True),
        Column("standings_id", String(32), nullable=False),
        Column("name", Text, nullable=False),
        Column("created_at", Double, nullable=False),
        Index("groups_by_standings_id", "standings_id", unique=True),
    )
    op.create_table(
        "organisers",
        Column("browser", String(64), primary_key=True),
        Column("group_id", String(32), ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True),
        Index("organisers_by_group", "group_id"),
    )
    op.create_table(
        "spellings",
        Column("group_id", String(32), ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True),
        Column("spelling", Text, primary_key=True),
        Column("person", Text, nullable=False),
    )
