"""Identities, the bin, remembered deletions, closing, merged spellings for sessions, and the players' time zone.

What needs a game's log to be replayed is filled in afterwards, by `storage.backfill`.
"""

from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, String, Text, false, text, true

revision = "0004"
down_revision = "0003"

_BINNED = text("deleted_at IS NOT NULL")


def upgrade() -> None:
    _add_columns()
    _change_results()
    op.create_table(
        "browsers",
        Column("id", String(64), primary_key=True),
        Column("keeps_cookie", Boolean, nullable=False, server_default=true()),
        Column("imports", Integer, nullable=False, server_default="0"),
        Column("exported_at", Double),
    )
    op.create_table(
        "deletions",
        Column("holder", String(64), primary_key=True),
        Column("uid", String(32), primary_key=True),
        Column("times", Integer, nullable=False),
        Column("made_here", Boolean, nullable=False),
    )
    op.create_table(
        "merges",
        Column("holder", String(32), primary_key=True),
        Column("spelling", Text, primary_key=True),
        Column("person", Text),
        Column("decided_at", Double, nullable=False),
    )
    op.execute("INSERT INTO merges SELECT group_id, spelling, person, 0 FROM spellings")
    op.drop_table("spellings")


def _add_columns() -> None:
    for table in ("games", "sessions", "groups"):
        op.add_column(table, Column("uid", String(32), nullable=False, server_default=""))
        op.add_column(table, Column("deleted_at", Double))
    for table in ("sessions", "groups"):
        op.add_column(table, Column("stored_at", Double, nullable=False, server_default="0"))
        op.add_column(table, Column("renames", Integer, nullable=False, server_default="0"))
    for table in ("games", "groups"):
        op.add_column(table, Column("restores", Integer, nullable=False, server_default="0"))
    op.add_column("games", Column("set_aside", Boolean, nullable=False, server_default=false()))
    op.add_column("games", Column("choices", Integer, nullable=False, server_default="0"))
    op.add_column("games", Column("utc_offset", Integer, nullable=False, server_default="0"))
    op.add_column("sessions", Column("moved_at", Double, nullable=False, server_default="0"))
    op.add_column("sessions", Column("left_group_id", String(32)))
    op.add_column("sessions", Column("closed", Boolean, nullable=False, server_default=false()))
    op.add_column("sessions", Column("opened_at", Double, nullable=False, server_default="0"))
    op.add_column("art_set_lists", Column("name", Text))
    # SQLite would have to make the table again to drop this column, and the games would go with the old one.
    op.alter_column("sessions", "has_results", new_column_name="backfilled")
    op.execute("UPDATE sessions SET backfilled = false")
    op.create_index("games_by_deletion", "games", ["deleted_at"], sqlite_where=_BINNED, postgresql_where=_BINNED)
    op.create_index("sessions_by_uid", "sessions", ["uid"])
    op.create_index("sessions_by_left_group", "sessions", ["left_group_id"])


def _change_results() -> None:
    op.drop_index("results_by_session", "results")
    op.drop_index("results_by_group", "results")
    with op.batch_alter_table("results") as results:
        results.drop_column("former_names")
        results.alter_column("session_id", nullable=True)
        results.add_column(Column("local_time", Double, nullable=False, server_default="0"))
        results.add_column(Column("ranked", Boolean, nullable=False, server_default=true()))
    op.execute("UPDATE results SET local_time = started_at")
    op.create_index("results_by_session", "results", ["session_id", "name", "started_at", "played", "won"])
    op.create_index(
        "results_by_group", "results", ["group_id", "ranked", "name", "kind", "local_time", "played", "won"]
    )
