"""Stored times, as dates."""

from datetime import UTC, datetime


def moment(seconds: float) -> datetime:
    """A stored time in UTC. Pages leave it to the phone to show its own time of day."""
    return datetime.fromtimestamp(int(seconds), UTC)
