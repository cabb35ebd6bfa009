"""Alembic migrations. They run at every start, and only ever forwards."""
