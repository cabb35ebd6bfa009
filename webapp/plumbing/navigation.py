"""Addresses that a page is given to lead back to."""

import re


def local_url(url: str | None) -> str | None:
    """The address if it is one of ours, so that no link can send a player to another site."""
    return url if url and re.fullmatch(r"/(?!/)[\w\-./?&=%+,~]*", url, re.ASCII) else None
