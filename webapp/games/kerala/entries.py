"""The entries of Kerala 9's, as the API describes them."""

from threesomes.webapp.http.models import Cards, Entry, Name, Points


class Showdown(Entry):
    """Kerala 9's: a hand."""

    caller: Name
    hands: dict[str, Points | Cards]


ENTRIES = (Showdown,)
