"""Addresses that a page is given to lead back to."""

import re
from urllib.parse import quote

from flask import request


def this_page() -> str:
    """The address that was asked for, with its query and with the path that the app sits under."""
    path = quote(request.script_root + request.path)
    return f"{path}?{quote(request.query_string, safe='%&=+,/')}" if request.query_string else path


def local_url(url: str | None) -> str | None:
    """The address if it is one of ours, so that no link can send a player to another site."""
    return url if url and re.fullmatch(r"/(?!/)[\w\-./?&=%+,~]*", url, re.ASCII) else None
