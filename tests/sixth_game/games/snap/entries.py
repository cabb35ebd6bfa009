from threesomes.webapp.http.models import Entry, Name


class Call(Entry):
    """Snap: a call."""

    snapper: Name


ENTRIES = (Call,)
